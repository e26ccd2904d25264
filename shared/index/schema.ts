// The index's tables. Times are milliseconds since 1970, and days are YYYY-MM-DD.
//
// A job's text and facts are a `content`, which never changes: an edit adds another. `job` and `version` point to it.
// What belongs to a source, such as its labels and its retirement, is joined at query time.
import { CONTENT_COLUMNS } from "./content.ts";

const contentColumns = Object.entries(CONTENT_COLUMNS).map(([name, [type]]) => `${name} ${type}`);

/** The terms are the product's own, so the tokenizer only has to split at spaces and keep `c++` and `c#` whole. */
const FTS_OPTIONS = `content = '', contentless_delete = 1, tokenize = "ascii tokenchars '+#'"`;

export const SCHEMA = `
-- One row. The counters tell a reader what it must load again.
CREATE TABLE meta (stamp TEXT, writes INTEGER, drops INTEGER);

CREATE TABLE source (
  source INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT UNIQUE,
  -- What all of its rows depend on. They are made again when it changes.
  edition TEXT,
  -- The last commit that was taken in, when that was made, and the source's "logged" then.
  seq INTEGER, seq_at INTEGER, logged INTEGER,
  type TEXT, active INTEGER, labels TEXT, retired_at INTEGER, confirmed_at INTEGER, added_at INTEGER
);

-- When each source was looked at, as JSON, up to the round of this number. Only statistics bring it up to date.
CREATE TABLE looks (id TEXT PRIMARY KEY, epoch TEXT, round INTEGER, times TEXT);

-- The jobs of one title that are also on another board, as JSON. Only statistics bring it up to date.
CREATE TABLE pairs (title_key TEXT PRIMARY KEY, state TEXT, pairs TEXT);

CREATE TABLE job (
  job INTEGER PRIMARY KEY, source INTEGER, id TEXT, content INTEGER,
  -- meta.writes when it was last written.
  written INTEGER,
  listed_on TEXT, first_seen_at INTEGER, first_load INTEGER, seen_at INTEGER,
  unlisted INTEGER, is_copy INTEGER, awaits_text INTEGER, closed_at INTEGER, closed_reason TEXT,
  head TEXT
);
CREATE UNIQUE INDEX job_by_id ON job (source, id);
CREATE INDEX job_by_write ON job (written, content, source, is_copy, awaits_text, closed_at, first_seen_at, listed_on);
CREATE INDEX job_by_first_seen ON job (first_seen_at, first_load, listed_on, content);

CREATE TABLE version (
  job INTEGER, version INTEGER, content INTEGER,
  started_by TEXT, valid_from INTEGER, valid_to INTEGER, ended_by TEXT, end_reason TEXT,
  listed_on TEXT, seen_at INTEGER, round INTEGER,
  PRIMARY KEY (job, version)
) WITHOUT ROWID;

-- Each version again, for statistics. "open_for" is how long its job had been open at "valid_from", and "posted_day" is
-- the board's date at that opening, in days since 1970.
CREATE TABLE span (
  source INTEGER, job INTEGER, version INTEGER, content INTEGER, kind INTEGER,
  valid_from INTEGER, valid_to INTEGER, open_for INTEGER, posted_day INTEGER, pay NUMERIC,
  PRIMARY KEY (source, job, version)
) WITHOUT ROWID;
CREATE TRIGGER drop_spans AFTER DELETE ON source BEGIN DELETE FROM span WHERE source = old.source; END;

CREATE TABLE change (
  source INTEGER, seq INTEGER, job INTEGER, type TEXT, at INTEGER, version INTEGER,
  PRIMARY KEY (source, seq, job, type)
) WITHOUT ROWID;

CREATE TABLE content (
  content INTEGER PRIMARY KEY AUTOINCREMENT, job INTEGER, tags TEXT,
  ${contentColumns.join(", ")},
  -- The names of its bodies in the table.
  row TEXT, detail TEXT
);
-- Narrow copies of the columns that a search loads into memory.
CREATE INDEX content_sort_keys ON content (content, title_length, yearly_top);
CREATE INDEX content_tag_lists ON content (content, tags);
CREATE INDEX content_by_job ON content (job);
CREATE INDEX content_by_title ON content (title_key, job);
CREATE INDEX content_by_pay ON content (yearly_currency, yearly_top) WHERE yearly_top > 0;
CREATE INDEX content_lacking_text ON content (job) WHERE lacks_text;

CREATE TABLE content_text (content INTEGER PRIMARY KEY, record TEXT, description TEXT);

CREATE TABLE tag (tag INTEGER PRIMARY KEY, kind TEXT, value TEXT, UNIQUE (kind, value));
CREATE INDEX tag_by_kind ON tag (kind);
CREATE TABLE content_tag (tag INTEGER, content INTEGER, PRIMARY KEY (tag, content)) WITHOUT ROWID;

-- The rowid of each is a content. "heading" repeats two columns of "words", which are far quicker to search alone.
CREATE VIRTUAL TABLE words USING fts5 (title, facts, text, ${FTS_OPTIONS});
CREATE VIRTUAL TABLE heading USING fts5 (title, facts, ${FTS_OPTIONS});

-- Every term that "words" has held, by its lookupKey. Wildcards and other spellings are expanded over it.
CREATE TABLE term (key TEXT, term TEXT, PRIMARY KEY (key, term)) WITHOUT ROWID;
`;
