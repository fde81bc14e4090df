-- An account's matches are found by its id, so that it has none of the guests who had its name.
INSERT INTO match_players (match_id, player, game)
SELECT DISTINCT m.id, lower(seat.value ->> 'id'), m.game
FROM matches m, json_each(CAST(m.summary AS TEXT), '$.header.plan.seats') seat
WHERE m.listed
  AND instr(CAST(m.summary AS TEXT), '"ACCOUNT"') > 0
  AND json_valid(CAST(m.summary AS TEXT))
  AND seat.value ->> 'kind' = 'ACCOUNT';
