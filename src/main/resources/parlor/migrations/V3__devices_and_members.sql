-- An account's one token becomes its first device. The number is the one that its seat tokens name.
UPDATE documents
SET body = CAST(json_set(
  json_remove(old.json, '$.tokenHash', '$.tokenEpoch', '$.revoked'),
  '$.access', iif(old.json ->> 'revoked', 'REVOKED', 'ACTIVE'),
  '$.secrets', json_object(
    'firstDevice', 0,
    'nextDevice', coalesce(old.json ->> 'tokenEpoch', 0) + 1,
    'devices', json(iif(old.json ->> 'revoked', '[]', json_array(json_object(
      'number', coalesce(old.json ->> 'tokenEpoch', 0),
      'tokenHash', old.json ->> 'tokenHash',
      'lastUsed', old.json ->> 'lastUsed')))))) AS BLOB)
FROM (SELECT id, CAST(body AS TEXT) AS json FROM documents WHERE shelf = 'accounts') AS old
WHERE shelf = 'accounts' AND documents.id = old.id AND json_valid(old.json);
