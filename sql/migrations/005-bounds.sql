-- From format 4 to 5. lib/store/migrate.c has the function.
CREATE TABLE counting_bound (
    run_id INTEGER PRIMARY KEY REFERENCES run ON DELETE CASCADE,
    depth  INTEGER
);

CREATE TABLE open_position (
    run_id   INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    state    TEXT NOT NULL,
    at_least INTEGER NOT NULL,
    at_most  INTEGER,
    solution TEXT,
    PRIMARY KEY (run_id, state)
) WITHOUT ROWID;

CREATE TABLE hunt (
    run_id     INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    seed       TEXT NOT NULL,
    candidates INTEGER NOT NULL,
    PRIMARY KEY (run_id, seed)
) WITHOUT ROWID;

INSERT INTO counting_bound
SELECT id, least_diameter(classes, definition, puzzle, source, repaint, goal, metric, moves, start)
FROM run WHERE classes NOT NULL AND NOT complete;
