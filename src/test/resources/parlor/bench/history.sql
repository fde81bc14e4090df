-- Copies the public matches that were played, under new ids, until ${finished} are finished.
PRAGMA synchronous = OFF;
PRAGMA journal_mode = OFF;
PRAGMA cache_size = -500000;

CREATE TEMP TABLE played AS
SELECT row_number() OVER () - 1 AS place, * FROM matches WHERE listed AND number = 1;
CREATE INDEX temp.places ON played (place);

CREATE TEMP TABLE seats AS
SELECT place, w.id % 64 AS seat, words, name, player
FROM played
JOIN (SELECT * FROM unindexed_words UNION ALL SELECT rowid, * FROM player_words) w ON w.id / 64 = played.id;
CREATE INDEX temp.seats_by_place ON seats (place, seat);

-- Every id that is in use is far below the first of these.
CREATE TEMP TABLE copies AS
WITH RECURSIVE ids (id) AS (SELECT 100001 UNION ALL SELECT id + 1 FROM ids LIMIT ${finished})
SELECT id, id % (SELECT count(*) FROM played) AS place FROM ids;

INSERT INTO matches (id, finished, table_id, number, game, listed, rated, scored, ended_at, summary, log)
SELECT copies.id, copies.id, copies.id, number, game, listed, rated, scored, ended_at, summary, log
FROM copies CROSS JOIN played USING (place);

INSERT INTO match_players (match_id, player, game)
SELECT copies.id, player, match_players.game
FROM copies CROSS JOIN played USING (place) CROSS JOIN match_players ON match_id = played.id;

INSERT INTO player_words (rowid, words, name, player)
SELECT 64 * copies.id + seat, words, name, player FROM copies CROSS JOIN seats USING (place);

UPDATE counters
SET (last_row, last_match, last_table) = (SELECT max(id), max(id), max(id) FROM copies);
