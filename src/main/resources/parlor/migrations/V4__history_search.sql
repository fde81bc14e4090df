-- A row for each seat of a public match: see NameSearch. Its rowid is 64 * match + seat, and
-- `player` is as in match_players. With an index for its length, a prefix
-- is read only as far as a page needs.
CREATE VIRTUAL TABLE player_words USING fts5(
  words, name UNINDEXED, player UNINDEXED,
  tokenize = "ascii tokenchars '_'", prefix = '1 2 3 4 5 6 7 8 9 10', detail = none, columnsize = 0
);

-- Both functions are Java's: see Connections. A deleted account has left match_players.
INSERT INTO player_words (rowid, words, name, player)
SELECT 64 * m.id + seat.key, search_words(seat.value ->> 'name', m.game), seat.value ->> 'name', p.player
FROM matches m
CROSS JOIN json_each(
  iif(json_valid(CAST(m.summary AS TEXT)), CAST(m.summary AS TEXT), '{}'), '$.header.plan.seats') seat
CROSS JOIN match_players p
  ON p.match_id = m.id
  AND p.player = fold_name(seat.value ->> iif(seat.value ->> 'kind' = 'ACCOUNT', 'id', 'name'))
WHERE m.listed;

-- New rows wait here, and a search reads them too: indexing them together takes a third of the CPU.
CREATE TABLE unindexed_words (
  id     INTEGER PRIMARY KEY,
  words  TEXT NOT NULL,
  name   TEXT NOT NULL,
  player TEXT NOT NULL
);

CREATE TRIGGER index_words AFTER INSERT ON unindexed_words
WHEN (SELECT count(*) FROM unindexed_words) >= 256 BEGIN
  INSERT INTO player_words (rowid, words, name, player)
  SELECT id, words, name, player FROM unindexed_words ORDER BY id;
  DELETE FROM unindexed_words;
END;

CREATE TRIGGER forget_words AFTER DELETE ON match_players BEGIN
  DELETE FROM unindexed_words
  WHERE id BETWEEN 64 * old.match_id AND 64 * old.match_id + 63 AND player = old.player;
  DELETE FROM player_words
  WHERE rowid BETWEEN 64 * old.match_id AND 64 * old.match_id + 63 AND player = old.player;
END;

-- The house matches that stay because they were replayed, in the order of their last replay.
CREATE TABLE replayed_matches (
  place    INTEGER PRIMARY KEY,
  match_id BIGINT  NOT NULL UNIQUE
);

-- The last 100,000 public matches that were deleted. A private one leaves no trace.
CREATE TABLE deleted_matches (
  place    INTEGER PRIMARY KEY,
  match_id BIGINT  NOT NULL UNIQUE,
  table_id BIGINT  NOT NULL,
  house    BOOLEAN NOT NULL
);

CREATE INDEX deleted_matches_by_table ON deleted_matches (table_id);

CREATE TRIGGER note_deletion AFTER DELETE ON matches WHEN old.listed BEGIN
  INSERT OR REPLACE INTO deleted_matches (match_id, table_id, house)
  VALUES (old.id, old.table_id, instr(CAST(old.summary AS TEXT), '"kind":"PERPETUAL"') > 0);
  DELETE FROM deleted_matches WHERE place <= (SELECT max(place) FROM deleted_matches) - 100000;
END;
