-- From format 7 to 8. No run's `checksum` changes. Every other checksum that is left NULL here is
-- filled in afterwards, by lib/store/migrate.c.
ALTER TABLE run ADD COLUMN solved TEXT;
ALTER TABLE run ADD COLUMN omit TEXT;
ALTER TABLE run ADD COLUMN table_bytes INTEGER;
ALTER TABLE run ADD COLUMN symmetries INTEGER CHECK (symmetries > 0);
ALTER TABLE run ADD COLUMN fingerprint INTEGER;
ALTER TABLE run ADD COLUMN taken_from TEXT;
ALTER TABLE run ADD COLUMN proof_checksum INTEGER;
ALTER TABLE layer ADD COLUMN up_to_symmetry INTEGER CHECK (up_to_symmetry > 0);
ALTER TABLE macro ADD COLUMN checksum INTEGER;
ALTER TABLE worst_case ADD COLUMN checksum INTEGER;
ALTER TABLE surveyed ADD COLUMN checksum INTEGER;

-- This is SQLite's way to widen a constraint. Building the table anew would lose a user's indexes
-- and triggers on it.
PRAGMA writable_schema = ON;
UPDATE sqlite_schema SET sql = replace(sql, '(''any'', ''fixed'')', '(''any'', ''fixed'', ''rotations'')')
WHERE type = 'table' AND name = 'run';
PRAGMA writable_schema = RESET;

UPDATE run SET
    goal = iif((SELECT rotations FROM run_goal WHERE run_id = id), 'rotations', goal),
    (solved, omit) = (SELECT solved, omit FROM run_goal WHERE run_id = id),
    table_bytes = (SELECT bytes FROM table_size WHERE run_id = id),
    (symmetries, fingerprint, taken_from) =
        (SELECT symmetries, fingerprint, taken_from FROM run_symmetry WHERE run_id = id);

UPDATE layer SET up_to_symmetry = s.up_to_symmetry
FROM layer_symmetry s WHERE (s.run_id, s.depth) = (layer.run_id, layer.depth);

-- A run that fails the checksum of format 7 gets one that it fails too.
UPDATE run SET proof_checksum = 0
WHERE (SELECT checksum FROM proof_checksum WHERE run_id = id) IS NOT 'none'
  AND (SELECT checksum FROM proof_checksum WHERE run_id = id) IS NOT (
    SELECT hash_of_rows(kind, depth, extra, state, solution, solutions) FROM (
        SELECT 'instance' AS kind, depth, hardest AS extra, state, solution, solutions
            FROM instance WHERE run_id = id
        UNION ALL SELECT 'deep', depth, NULL, state, solution, solutions FROM deep_position WHERE run_id = id
        UNION ALL SELECT 'open', at_least, at_most, state, solution, NULL FROM open_position WHERE run_id = id
        UNION ALL SELECT 'counting', depth, NULL, NULL, NULL, NULL FROM counting_bound WHERE run_id = id));

CREATE TABLE run_position (
    run_id          INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    role            TEXT NOT NULL CHECK (role IN ('sample', 'hardest', 'deep', 'open')),
    depth           INTEGER NOT NULL,
    state           TEXT NOT NULL,
    at_most         INTEGER,
    solution        TEXT,
    solutions       TEXT CHECK (solutions NOT GLOB '*[^0-9]*'),
    symmetry_class  TEXT,
    self_symmetries INTEGER,
    PRIMARY KEY (run_id, depth, role, state)
) WITHOUT ROWID;

CREATE INDEX run_position_if_deep ON run_position (run_id, depth) WHERE role = 'deep';
CREATE UNIQUE INDEX run_position_if_open ON run_position (run_id, state) WHERE role = 'open';

CREATE TABLE run_bound (
    run_id   INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    side     TEXT NOT NULL CHECK (side IN ('lower', 'upper')),
    method   TEXT NOT NULL,
    depth    INTEGER NOT NULL,
    quotient TEXT,
    PRIMARY KEY (run_id, side, method)
) WITHOUT ROWID;

INSERT INTO run_position
SELECT run_id, role, depth, state, NULL, solution, solutions, symmetry_class, self_symmetries
FROM (SELECT run_id, iif(hardest, 'hardest', 'sample') AS role, depth, state, solution, solutions FROM instance
      UNION ALL SELECT run_id, 'deep', depth, state, solution, solutions FROM deep_position)
     LEFT JOIN position_symmetry USING (run_id, state);

INSERT INTO run_position
SELECT run_id, 'open', at_least, state, at_most, solution, NULL, NULL, NULL
FROM open_position WHERE (run_id, state) NOT IN (SELECT run_id, state FROM deep_position);

INSERT INTO run_bound SELECT run_id, 'lower', 'counting', depth, NULL FROM counting_bound WHERE depth NOT NULL;

DROP TABLE instance;
DROP TABLE deep_position;
DROP TABLE open_position;
DROP TABLE position_symmetry;
DROP TABLE counting_bound;
DROP TABLE table_size;
DROP TABLE run_symmetry;
DROP TABLE layer_symmetry;
DROP TABLE run_goal;
DROP TABLE proof_checksum;
