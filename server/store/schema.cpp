#include "server/store/schema.hpp"

#include <array>

namespace borough::server {
namespace {

// The nth takes the data from version n to the next. Only ever append.
constexpr std::array kMigrations{R"(
CREATE TABLE settings (
  name TEXT PRIMARY KEY,
  value BLOB NOT NULL
);
CREATE TABLE players (
  id INTEGER PRIMARY KEY,
  secret_hash BLOB NOT NULL UNIQUE,
  name TEXT NOT NULL
);
CREATE TABLE cities (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL COLLATE NOCASE,
  rules TEXT NOT NULL,
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  always_on INTEGER NOT NULL,
  founder INTEGER REFERENCES players,
  founded_at INTEGER NOT NULL DEFAULT (unixepoch()),
  epoch INTEGER NOT NULL DEFAULT 0,
  record INTEGER NOT NULL DEFAULT 0,
  frame INTEGER NOT NULL DEFAULT 0,
  policy BLOB,
  visibility INTEGER NOT NULL DEFAULT 0,
  newcomer_role INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX open_cities ON cities (id) WHERE visibility > 0;
CREATE INDEX cities_by_founder ON cities (founder);
CREATE INDEX cities_by_name ON cities (name, id);
CREATE TABLE summaries (
  city TEXT PRIMARY KEY REFERENCES cities ON DELETE CASCADE,
  population INTEGER NOT NULL,
  month INTEGER NOT NULL,
  thumbnail BLOB NOT NULL
);
CREATE TABLE snapshots (
  id INTEGER PRIMARY KEY,
  city TEXT NOT NULL REFERENCES cities ON DELETE CASCADE,
  record INTEGER NOT NULL,
  frame INTEGER NOT NULL,
  rules_version INTEGER NOT NULL,
  taken_at INTEGER NOT NULL DEFAULT (unixepoch()),
  state BLOB NOT NULL
);
CREATE INDEX snapshots_by_city ON snapshots (city, id);
CREATE TABLE journal (
  city TEXT NOT NULL REFERENCES cities ON DELETE CASCADE,
  record INTEGER NOT NULL,
  epoch INTEGER NOT NULL,
  frame INTEGER NOT NULL,
  player INTEGER REFERENCES players,
  once INTEGER NOT NULL,
  written_at INTEGER NOT NULL DEFAULT (unixepoch()),
  entry BLOB NOT NULL,
  PRIMARY KEY (city, record)
) WITHOUT ROWID;
CREATE TABLE link_keys (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  hash BLOB NOT NULL UNIQUE,
  city TEXT REFERENCES cities ON DELETE CASCADE,  -- Null for the administrator's.
  role INTEGER NOT NULL,
  made_at INTEGER NOT NULL DEFAULT (unixepoch()),
  expires_at INTEGER NOT NULL DEFAULT 0,
  uses INTEGER NOT NULL DEFAULT 0,
  used INTEGER NOT NULL DEFAULT 0,
  revoked INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX link_keys_by_city ON link_keys (city);
CREATE TABLE key_holders (
  key INTEGER NOT NULL REFERENCES link_keys ON DELETE CASCADE,
  player INTEGER NOT NULL REFERENCES players,
  PRIMARY KEY (key, player)
) WITHOUT ROWID;
CREATE TABLE members (
  player INTEGER NOT NULL REFERENCES players,
  city TEXT NOT NULL REFERENCES cities ON DELETE CASCADE,
  role INTEGER NOT NULL,  -- 0 for one who has a newcomer's rights.
  muted INTEGER NOT NULL DEFAULT 0,
  banned INTEGER NOT NULL DEFAULT 0,
  overrules INTEGER NOT NULL DEFAULT 0,  -- Invitations up to this id no longer set the role.
  since INTEGER NOT NULL DEFAULT (unixepoch()),
  PRIMARY KEY (player, city)
) WITHOUT ROWID;
CREATE INDEX members_by_city ON members (city, role);
CREATE TABLE spending (
  city TEXT NOT NULL REFERENCES cities ON DELETE CASCADE,
  player INTEGER NOT NULL REFERENCES players,
  spent INTEGER NOT NULL,
  PRIMARY KEY (city, player)
) WITHOUT ROWID;
CREATE TABLE posts (
  city TEXT NOT NULL REFERENCES cities ON DELETE CASCADE,
  number INTEGER NOT NULL,
  player INTEGER REFERENCES players,
  is_marker INTEGER NOT NULL,
  post BLOB NOT NULL,
  PRIMARY KEY (city, number)
) WITHOUT ROWID;
)",
                                 R"(
CREATE TABLE nodes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  address TEXT NOT NULL,
  beats INTEGER NOT NULL DEFAULT 0,
  cities INTEGER NOT NULL DEFAULT 0,
  leaving INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE leases (
  city TEXT PRIMARY KEY REFERENCES cities ON DELETE CASCADE,
  node INTEGER REFERENCES nodes ON DELETE SET NULL,  -- Null while it waits for one.
  presence BLOB
) WITHOUT ROWID;
CREATE INDEX leases_by_node ON leases (node);
CREATE TABLE borders (
  city TEXT NOT NULL REFERENCES cities ON DELETE CASCADE,
  side INTEGER NOT NULL,
  neighbour TEXT NOT NULL REFERENCES cities ON DELETE CASCADE,
  stamp INTEGER NOT NULL,
  term INTEGER NOT NULL DEFAULT 0,
  sent INTEGER NOT NULL DEFAULT 0,
  received INTEGER NOT NULL DEFAULT 0,
  gates INTEGER NOT NULL DEFAULT 0,
  commuters INTEGER NOT NULL DEFAULT 0,
  wages INTEGER NOT NULL DEFAULT 0,
  watched_until INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (city, side)
);
CREATE UNIQUE INDEX borders_by_neighbour ON borders (neighbour, city);
CREATE TABLE border_batches (
  city TEXT NOT NULL,
  side INTEGER NOT NULL,
  number INTEGER NOT NULL,
  term INTEGER NOT NULL,
  frame INTEGER NOT NULL,
  batch BLOB NOT NULL,
  PRIMARY KEY (city, side, number),
  FOREIGN KEY (city, side) REFERENCES borders ON DELETE CASCADE
);
ALTER TABLE cities ADD COLUMN shift INTEGER NOT NULL DEFAULT 0;  -- See chronicle.hpp.
ALTER TABLE cities ADD COLUMN history_bytes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cities ADD COLUMN thinned_to INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cities ADD COLUMN deleted_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cities ADD COLUMN withheld INTEGER NOT NULL DEFAULT 0;  -- The administrator deleted it.
ALTER TABLE journal ADD COLUMN shift INTEGER NOT NULL DEFAULT 0;
ALTER TABLE journal ADD COLUMN area INTEGER NOT NULL DEFAULT -1;
CREATE INDEX cities_by_history ON cities (history_bytes);
CREATE INDEX deleted_cities ON cities (deleted_at) WHERE deleted_at > 0;
CREATE TABLE stops (
  city TEXT NOT NULL REFERENCES cities ON DELETE CASCADE,
  moment INTEGER NOT NULL,
  snapshot INTEGER NOT NULL,
  record INTEGER NOT NULL,
  taken_at INTEGER NOT NULL DEFAULT (unixepoch()),
  month INTEGER NOT NULL,
  population INTEGER NOT NULL,
  bytes INTEGER NOT NULL,
  PRIMARY KEY (city, moment)
) WITHOUT ROWID;
INSERT INTO stops (city, moment, snapshot, record, taken_at, month, population, bytes)
  SELECT city, frame + record, id, record, taken_at, month, population, length(state)
  FROM snapshots JOIN summaries USING (city)
  WHERE id IN (SELECT max(id) FROM snapshots GROUP BY city, frame + record);
UPDATE cities SET history_bytes =
  coalesce((SELECT sum(bytes) FROM stops WHERE city = cities.id), 0) +
  coalesce((SELECT sum(length(entry) + 64) FROM journal WHERE city = cities.id), 0);
CREATE TABLE marks (
  city TEXT NOT NULL REFERENCES cities ON DELETE CASCADE,
  number INTEGER NOT NULL,
  kind INTEGER NOT NULL,
  moment INTEGER NOT NULL,
  made_at INTEGER NOT NULL,
  month INTEGER NOT NULL,
  label TEXT NOT NULL,
  player INTEGER NOT NULL,  -- 0 for none.
  PRIMARY KEY (city, number)
) WITHOUT ROWID;
CREATE TABLE partings (
  city TEXT NOT NULL REFERENCES cities ON DELETE CASCADE,
  player INTEGER NOT NULL REFERENCES players,
  moment INTEGER NOT NULL,
  left_at INTEGER NOT NULL,
  month INTEGER NOT NULL,
  population INTEGER NOT NULL,
  funds INTEGER NOT NULL,
  PRIMARY KEY (city, player)
) WITHOUT ROWID;
CREATE TABLE rollbacks (
  city TEXT NOT NULL REFERENCES cities ON DELETE CASCADE,
  record INTEGER NOT NULL,
  to_record INTEGER NOT NULL,
  PRIMARY KEY (city, record)
) WITHOUT ROWID;
CREATE TABLE votes (
  city TEXT NOT NULL REFERENCES cities ON DELETE CASCADE,
  number INTEGER NOT NULL,
  once INTEGER NOT NULL,
  by_newcomer INTEGER NOT NULL,
  proposal BLOB NOT NULL,
  PRIMARY KEY (city, number)
) WITHOUT ROWID;
)"};

}  // namespace

void prepare_schema(Database& database) { database.connection().migrate(kMigrations); }

}  // namespace borough::server
