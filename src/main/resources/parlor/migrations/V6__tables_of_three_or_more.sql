-- The rounds that have been drawn ahead for a round robin with three or more seats.
ALTER TABLE tournaments ADD COLUMN draw BLOB NOT NULL DEFAULT X'5B5D';
