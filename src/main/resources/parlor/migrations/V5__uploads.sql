-- Each version of a hosted bot. The file comes last, so that a list of versions never reads it.
CREATE TABLE uploads (
  bot     TEXT    NOT NULL,
  version INTEGER NOT NULL,
  bytes   BIGINT  NOT NULL,
  about   BLOB    NOT NULL,
  content BLOB    NOT NULL,
  PRIMARY KEY (bot, version)
);
