-- Format version 7. The tables are private to the tools; queries should use views.sql.
-- A change here or in that file needs a new version, and a file in migrations/ that reaches it.
--
-- A count that can pass 2^63 is decimal TEXT, because SQLite would silently make it a float.

-- One row for each run. A run is its definition, however the options were typed.
CREATE TABLE run (
    id             INTEGER PRIMARY KEY,
    definition     TEXT NOT NULL UNIQUE,  -- the target, the direction and every move, in full
    puzzle         TEXT NOT NULL,
    source         TEXT,                  -- the text of its file, if it came from one
    repaint        TEXT,                  -- 36 integers; NULL if it is not among the moves
    repaint_name   TEXT,
    repaint_cycles TEXT,
    goal           TEXT NOT NULL CHECK (goal IN ('any', 'fixed')),
    metric         TEXT NOT NULL,
    moves          TEXT NOT NULL,
    start          TEXT,                  -- NULL unless the run goes forward
    -- The exact counts; NULL if the group was too large to analyse.
    group_order    TEXT CHECK (group_order NOT GLOB '*[^0-9]*'),
    reachable      TEXT CHECK (reachable NOT GLOB '*[^0-9]*'),
    goals          TEXT CHECK (goals NOT GLOB '*[^0-9]*'),
    classes        TEXT CHECK (classes NOT GLOB '*[^0-9]*'),
    solvable       TEXT CHECK (solvable NOT GLOB '*[^0-9]*'),
    -- What has been published. These change together, in one transaction.
    depth_searched INTEGER NOT NULL DEFAULT 0,
    complete       INTEGER NOT NULL DEFAULT 0,
    table_depth    INTEGER,               -- NULL if there is no table
    encoding       TEXT,                  -- of the table
    checksum       INTEGER,               -- of the definition, the layers and the list of parts
    engine         TEXT,
    seed           TEXT,
    version        TEXT,
    command        TEXT,
    seconds        REAL NOT NULL DEFAULT 0,
    -- JSON that fixes what the run means. Both are NULL in a run that comes from format 1.
    model          TEXT,                  -- what `source` was read as; lib/puzzle/catalogue/model.h
    descriptor     TEXT                   -- how to read the table; lib/table/descriptor.h
);

-- A run has one name or more. The earliest is its own, and the others are aliases.
CREATE TABLE run_name (
    id     INTEGER PRIMARY KEY,
    name   TEXT NOT NULL UNIQUE,
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE
);

CREATE INDEX run_name_by_run ON run_name (run_id);

CREATE TABLE layer (
    run_id     INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    depth      INTEGER NOT NULL,
    classes    INTEGER NOT NULL CHECK (classes > 0),
    states     TEXT NOT NULL CHECK (states NOT GLOB '*[^0-9]*'),
    cumulative TEXT NOT NULL CHECK (cumulative NOT GLOB '*[^0-9]*'),
    PRIMARY KEY (run_id, depth)
) WITHOUT ROWID;

-- The deepest layer has samples too, which come into view if the run is deepened.
CREATE TABLE instance (
    run_id    INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    depth     INTEGER NOT NULL,
    hardest   INTEGER NOT NULL,           -- 0 for a sample
    state     TEXT NOT NULL,
    solution  TEXT,                       -- NULL until a table or the solver gives it, as is the next
    solutions TEXT CHECK (solutions NOT GLOB '*[^0-9]*'),
    PRIMARY KEY (run_id, depth, hardest, state)
) WITHOUT ROWID;

-- A table is a list of byte strings, which its descriptor gives a meaning.
CREATE TABLE part (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    owner  TEXT NOT NULL,                 -- the digest of a run's definition
    number INTEGER,                       -- its place in the list; NULL unless it is published
    size   INTEGER NOT NULL DEFAULT 0
);

-- Parts are cut into chunks of 32,704 bytes, so that each fills one page.
CREATE TABLE chunk (
    id       INTEGER PRIMARY KEY,         -- (part << 32) + its place in the part
    checksum INTEGER NOT NULL,            -- XXH3 of the data, with the id as its seed
    data     BLOB NOT NULL
);

-- The instance that costs an approach most, of all that pyramid-judge has found within a bound.
CREATE TABLE worst_case (
    max_moves        INTEGER NOT NULL,
    approach         TEXT NOT NULL,
    measure          TEXT NOT NULL,
    score            INTEGER NOT NULL,
    state            TEXT NOT NULL,
    repaint          TEXT NOT NULL,
    solution         TEXT,
    random_instances INTEGER NOT NULL,    -- that it was ranked among
    random_beaten    INTEGER NOT NULL,
    random_median    INTEGER NOT NULL,
    random_worst     INTEGER NOT NULL,
    steps            INTEGER NOT NULL,
    seed             TEXT NOT NULL,
    PRIMARY KEY (max_moves, approach, measure)
) WITHOUT ROWID;

-- Positions that the solver or a hunt proved to lie at a depth beyond a run's layers.
CREATE TABLE deep_position (
    run_id    INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    depth     INTEGER NOT NULL,
    state     TEXT NOT NULL,
    solution  TEXT NOT NULL,
    solutions TEXT CHECK (solutions NOT GLOB '*[^0-9]*'),  -- NULL unless they were counted
    PRIMARY KEY (run_id, depth, state)
) WITHOUT ROWID;

-- Statistical estimates of layers beyond a run's, in classes. They are never counts.
CREATE TABLE estimate (
    run_id    INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    depth     INTEGER NOT NULL,
    or_deeper INTEGER NOT NULL,           -- the row stands for all later depths too
    classes   REAL NOT NULL,
    low       REAL NOT NULL,              -- of a 95% confidence interval
    high      REAL NOT NULL,
    method    TEXT NOT NULL,
    samples   INTEGER NOT NULL,
    seed      TEXT NOT NULL,
    PRIMARY KEY (run_id, depth)
) WITHOUT ROWID;

-- The shortest macro that pyramid-macro has found for a permutation.
CREATE TABLE macro (
    owner    TEXT NOT NULL,               -- the digest of the definition of a run with these rules
    rules    TEXT NOT NULL,               -- and its default name
    cycles   TEXT NOT NULL,
    length   INTEGER NOT NULL,
    effect   TEXT NOT NULL,
    pieces   INTEGER NOT NULL,
    brackets TEXT NOT NULL,
    sequence TEXT NOT NULL,
    UNIQUE (owner, cycles)
);

-- A run that stands for one kind of re-paint in a survey's family.
CREATE TABLE surveyed (
    run_id  INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    survey  TEXT NOT NULL,
    kind    INTEGER NOT NULL,             -- from 1, in the order of the family
    kinds   INTEGER NOT NULL,             -- in the whole survey
    members INTEGER NOT NULL,
    PRIMARY KEY (survey, kind)
) WITHOUT ROWID;

-- The view of runs cannot add up the parts, since it cannot work out their owner's digest.
CREATE TABLE table_size (
    run_id INTEGER PRIMARY KEY REFERENCES run ON DELETE CASCADE,
    bytes  INTEGER NOT NULL
);

-- A re-paint of a survey's family.
CREATE TABLE survey_member (
    survey         TEXT NOT NULL,
    kind           INTEGER NOT NULL,
    place          INTEGER NOT NULL,      -- among its kind, from 1. The run is the first one's
    repaint_cycles TEXT NOT NULL,
    PRIMARY KEY (survey, kind, place),
    FOREIGN KEY (survey, kind) REFERENCES surveyed ON DELETE CASCADE
) WITHOUT ROWID;

-- A run that has not been added to since format 3 has no row.
CREATE TABLE run_symmetry (
    run_id      INTEGER PRIMARY KEY REFERENCES run ON DELETE CASCADE,
    symmetries  INTEGER CHECK (symmetries > 0),  -- NULL unless all of them were found
    fingerprint INTEGER NOT NULL,         -- shared by runs that a symmetry relates; lib/symmetry/match.h
    taken_from  TEXT                      -- the name of the run that gave it its last layers, if one did
);

-- A run whose one symmetry is the identity needs no rows here, nor in the next table.
CREATE TABLE layer_symmetry (
    run_id         INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    depth          INTEGER NOT NULL,
    up_to_symmetry INTEGER NOT NULL CHECK (up_to_symmetry > 0),
    PRIMARY KEY (run_id, depth)
) WITHOUT ROWID;

-- Of the states in `instance` and `deep_position`.
CREATE TABLE position_symmetry (
    run_id          INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    state           TEXT NOT NULL,
    symmetry_class  TEXT NOT NULL,        -- the least of its images
    self_symmetries INTEGER NOT NULL,
    PRIMARY KEY (run_id, state)
) WITHOUT ROWID;

-- No fewer moves than this make enough paths to reach all of a run's classes. A run whose classes
-- are not known has no row, and a complete one needs none.
CREATE TABLE counting_bound (
    run_id INTEGER PRIMARY KEY REFERENCES run ON DELETE CASCADE,
    depth  INTEGER                        -- NULL if the run was too damaged to migrate
);

-- A position that a hunt has shown to be deep, but whose depth it has not found.
CREATE TABLE open_position (
    run_id   INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    state    TEXT NOT NULL,
    at_least INTEGER NOT NULL,
    at_most  INTEGER,                     -- the length of the solution; both are NULL if none is known
    solution TEXT,
    PRIMARY KEY (run_id, state)
) WITHOUT ROWID;

-- How far the hunts of a run have got.
CREATE TABLE hunt (
    run_id     INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    seed       TEXT NOT NULL,
    candidates INTEGER NOT NULL,
    PRIMARY KEY (run_id, seed)
) WITHOUT ROWID;

-- What the rules change in the goal. A run that changes nothing has no row.
CREATE TABLE run_goal (
    run_id    INTEGER PRIMARY KEY REFERENCES run ON DELETE CASCADE,
    rotations INTEGER NOT NULL,           -- the goal is 'rotations', though the run's row says 'fixed'
    solved    TEXT,                       -- NULL for the puzzle's own
    omit      TEXT                        -- NULL if no set is omitted
);

-- Of a run's rows in instance, deep_position, open_position and counting_bound; lib/store/proofs.h
CREATE TABLE proof_checksum (
    run_id   INTEGER PRIMARY KEY REFERENCES run ON DELETE CASCADE,
    checksum INTEGER NOT NULL
);
