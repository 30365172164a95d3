-- Format version 9. The tables are private to the tools; queries should use views.sql.
-- A change here or in that file needs a new version, and a file in migrations/ that reaches it.
--
-- A count that can pass 2^63 is decimal TEXT, because SQLite would silently make it a float.
-- Everything that is stored as proven has a checksum, which lib/store/checksums.c defines.

-- One row for each run. A run is its definition, however the options were typed.
CREATE TABLE run (
    id             INTEGER PRIMARY KEY,
    definition     TEXT NOT NULL UNIQUE,  -- the target, the direction and every move, in full
    puzzle         TEXT NOT NULL,
    source         TEXT,                  -- the text of its file, if it came from one
    repaint        TEXT,                  -- 36 integers; NULL if it is not among the moves
    repaint_name   TEXT,
    repaint_cycles TEXT,
    goal           TEXT NOT NULL CHECK (goal IN ('any', 'fixed', 'rotations')),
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
    model          TEXT,                  -- what `source` was read as; lib/puzzle/catalogue/restore.h
    descriptor     TEXT,                  -- how to read the table; lib/search/table/table.h
    solved         TEXT,                  -- NULL for the puzzle's own solved colouring
    omit           TEXT,                  -- NULL if no set of pieces is omitted
    table_bytes    INTEGER,               -- the sum of its parts
    symmetries     INTEGER CHECK (symmetries > 0),  -- NULL unless all of them were found
    fingerprint    INTEGER,               -- shared by related runs; NULL if they were never sought
    taken_from     TEXT,                  -- the name of the related run that gave it its last layers
    proof_checksum INTEGER                -- of its positions and bounds
);

-- A run has one name or more. The earliest is its own, and the others are aliases.
CREATE TABLE run_name (
    id     INTEGER PRIMARY KEY,
    name   TEXT NOT NULL UNIQUE,
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE
);

CREATE INDEX run_name_by_run ON run_name (run_id);

CREATE TABLE layer (
    run_id         INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    depth          INTEGER NOT NULL,
    classes        INTEGER NOT NULL CHECK (classes > 0),
    states         TEXT NOT NULL CHECK (states NOT GLOB '*[^0-9]*'),
    cumulative     TEXT NOT NULL CHECK (cumulative NOT GLOB '*[^0-9]*'),
    up_to_symmetry INTEGER CHECK (up_to_symmetry > 0),  -- NULL if it is unknown, or there is one symmetry
    PRIMARY KEY (run_id, depth)
) WITHOUT ROWID;

-- The positions that are kept with a run, by their roles:
--   sample    chosen from a layer. Those of the last come into view if the run is deepened
--   hardest   chosen from the last layer
--   deep      proven by the solver to lie at a depth beyond the layers
--   open      proven to need so many moves, though its depth is not known
CREATE TABLE run_position (
    run_id          INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    role            TEXT NOT NULL CHECK (role IN ('sample', 'hardest', 'deep', 'open')),
    depth           INTEGER NOT NULL,     -- of an open position, a lower bound on it
    state           TEXT NOT NULL,
    at_most         INTEGER,              -- of an open position, the length of its solution
    solution        TEXT,                 -- NULL until one is known
    solutions       TEXT CHECK (solutions NOT GLOB '*[^0-9]*'),  -- NULL unless they were counted
    symmetry_class  TEXT,                 -- the least of its images; NULL if that is not known
    self_symmetries INTEGER,
    PRIMARY KEY (run_id, depth, role, state)
) WITHOUT ROWID;

CREATE INDEX run_position_if_deep ON run_position (run_id, depth) WHERE role = 'deep';
CREATE UNIQUE INDEX run_position_if_open ON run_position (run_id, state) WHERE role = 'open';

-- A proven bound on a run's greatest depth, besides those that its layers and positions give. The
-- methods are those of the view diameter_bounds.
CREATE TABLE run_bound (
    run_id   INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    side     TEXT NOT NULL CHECK (side IN ('lower', 'upper')),
    method   TEXT NOT NULL,
    depth    INTEGER NOT NULL,
    quotient TEXT,                        -- the definition of the coarser run that it rests on, if any
    PRIMARY KEY (run_id, side, method)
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
    checksum         INTEGER,
    PRIMARY KEY (max_moves, approach, measure)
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
    checksum INTEGER,
    UNIQUE (owner, cycles)
);

-- A run that stands for one kind of re-paint in a survey's family.
CREATE TABLE surveyed (
    run_id   INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    survey   TEXT NOT NULL,
    kind     INTEGER NOT NULL,            -- from 1, in the order of the family
    kinds    INTEGER NOT NULL,            -- in the whole survey
    members  INTEGER NOT NULL,
    checksum INTEGER,                     -- of this row and those members
    PRIMARY KEY (survey, kind)
) WITHOUT ROWID;

-- A re-paint of a survey's family.
CREATE TABLE survey_member (
    survey         TEXT NOT NULL,
    kind           INTEGER NOT NULL,
    place          INTEGER NOT NULL,      -- among its kind, from 1. The run is the first one's
    repaint_cycles TEXT NOT NULL,
    PRIMARY KEY (survey, kind, place),
    FOREIGN KEY (survey, kind) REFERENCES surveyed ON DELETE CASCADE
) WITHOUT ROWID;

-- How far the hunts of a run have got.
CREATE TABLE hunt (
    run_id     INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    seed       TEXT NOT NULL,
    candidates INTEGER NOT NULL,
    PRIMARY KEY (run_id, seed)
) WITHOUT ROWID;
