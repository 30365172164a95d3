-- Format 1. A reader of an older file starts its private copy from here.

CREATE TABLE run (
    id             INTEGER PRIMARY KEY,
    definition     TEXT NOT NULL UNIQUE,
    puzzle         TEXT NOT NULL,
    source         TEXT,
    repaint        TEXT,
    repaint_name   TEXT,
    repaint_cycles TEXT,
    goal           TEXT NOT NULL CHECK (goal IN ('any', 'fixed')),
    metric         TEXT NOT NULL,
    moves          TEXT NOT NULL,
    start          TEXT,

    group_order    TEXT CHECK (group_order NOT GLOB '*[^0-9]*'),
    reachable      TEXT CHECK (reachable NOT GLOB '*[^0-9]*'),
    goals          TEXT CHECK (goals NOT GLOB '*[^0-9]*'),
    classes        TEXT CHECK (classes NOT GLOB '*[^0-9]*'),
    solvable       TEXT CHECK (solvable NOT GLOB '*[^0-9]*'),

    depth_searched INTEGER NOT NULL DEFAULT 0,
    complete       INTEGER NOT NULL DEFAULT 0,
    table_depth    INTEGER,
    encoding       TEXT,
    checksum       INTEGER,
    engine         TEXT,
    seed           TEXT,
    version        TEXT,
    command        TEXT,
    seconds        REAL NOT NULL DEFAULT 0
);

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

CREATE TABLE instance (
    run_id    INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    depth     INTEGER NOT NULL,
    hardest   INTEGER NOT NULL,
    state     TEXT NOT NULL,
    solution  TEXT,
    solutions TEXT CHECK (solutions NOT GLOB '*[^0-9]*'),
    PRIMARY KEY (run_id, depth, hardest, state)
) WITHOUT ROWID;

CREATE TABLE part (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    owner  TEXT NOT NULL,
    number INTEGER,
    size   INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE chunk (
    id       INTEGER PRIMARY KEY,
    checksum INTEGER NOT NULL,
    data     BLOB NOT NULL
);

CREATE TABLE worst_case (
    max_moves        INTEGER NOT NULL,
    approach         TEXT NOT NULL,
    measure          TEXT NOT NULL,
    score            INTEGER NOT NULL,
    state            TEXT NOT NULL,
    repaint          TEXT NOT NULL,
    solution         TEXT,
    random_instances INTEGER NOT NULL,
    random_beaten    INTEGER NOT NULL,
    random_median    INTEGER NOT NULL,
    random_worst     INTEGER NOT NULL,
    steps            INTEGER NOT NULL,
    seed             TEXT NOT NULL,
    PRIMARY KEY (max_moves, approach, measure)
) WITHOUT ROWID;

CREATE TABLE deep_position (
    run_id    INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    depth     INTEGER NOT NULL,
    state     TEXT NOT NULL,
    solution  TEXT NOT NULL,
    solutions TEXT CHECK (solutions NOT GLOB '*[^0-9]*'),
    PRIMARY KEY (run_id, depth, state)
) WITHOUT ROWID;

CREATE TABLE estimate (
    run_id    INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    depth     INTEGER NOT NULL,
    or_deeper INTEGER NOT NULL,
    classes   REAL NOT NULL,
    low       REAL NOT NULL,
    high      REAL NOT NULL,
    method    TEXT NOT NULL,
    samples   INTEGER NOT NULL,
    seed      TEXT NOT NULL,
    PRIMARY KEY (run_id, depth)
) WITHOUT ROWID;

CREATE TABLE macro (
    owner    TEXT NOT NULL,
    rules    TEXT NOT NULL,
    cycles   TEXT NOT NULL,
    length   INTEGER NOT NULL,
    effect   TEXT NOT NULL,
    pieces   INTEGER NOT NULL,
    brackets TEXT NOT NULL,
    sequence TEXT NOT NULL,
    UNIQUE (owner, cycles)
);

CREATE TABLE surveyed (
    run_id  INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    survey  TEXT NOT NULL,
    kind    INTEGER NOT NULL,
    kinds   INTEGER NOT NULL,
    members INTEGER NOT NULL,
    PRIMARY KEY (survey, kind)
) WITHOUT ROWID;
