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

-- A tournament gets the key of its projector link, its requests, and its group in lower case.
UPDATE tournaments
SET listing = CAST(json_set(
  CAST(listing AS TEXT), '$.head.projectorKey', lower(hex(randomblob(16)))) AS BLOB)
WHERE json_valid(CAST(listing AS TEXT));
ALTER TABLE tournaments ADD COLUMN applicants BLOB NOT NULL DEFAULT X'5B5D'; -- []
ALTER TABLE tournaments ADD COLUMN for_group TEXT NOT NULL DEFAULT '';
CREATE INDEX tournaments_by_group ON tournaments (for_group, ended, created_at DESC);

-- The accounts that organise a tournament or have entered it: see Involvement.
CREATE TABLE involvements (
  tournament TEXT    NOT NULL,
  account    TEXT    NOT NULL,
  organises  BOOLEAN NOT NULL,
  device     INTEGER NOT NULL,
  PRIMARY KEY (tournament, account, organises, device)
);
CREATE INDEX involvements_by_account ON involvements (account, organises);
DROP INDEX tournaments_by_organiser;

INSERT INTO involvements SELECT id, organiser, TRUE, 0 FROM tournaments;
INSERT OR IGNORE INTO involvements
SELECT t.id, entrant.value ->> '$.player.id', FALSE, coalesce(entrant.value ->> '$.player.tokenEpoch', 0)
FROM tournaments t,
  json_each(iif(json_valid(CAST(t.entrants AS TEXT)), CAST(t.entrants AS TEXT), '[]')) entrant
WHERE entrant.value ->> '$.player.kind' IN ('ACCOUNT', 'BOT');
