-- From format 3 to 4. The tables start empty, so an earlier run shows NULL until it is next added to.
CREATE TABLE run_symmetry (
    run_id      INTEGER PRIMARY KEY REFERENCES run ON DELETE CASCADE,
    symmetries  INTEGER CHECK (symmetries > 0),
    fingerprint INTEGER NOT NULL,
    taken_from  TEXT
);

CREATE TABLE layer_symmetry (
    run_id         INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    depth          INTEGER NOT NULL,
    up_to_symmetry INTEGER NOT NULL CHECK (up_to_symmetry > 0),
    PRIMARY KEY (run_id, depth)
) WITHOUT ROWID;

CREATE TABLE position_symmetry (
    run_id          INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    state           TEXT NOT NULL,
    symmetry_class  TEXT NOT NULL,
    self_symmetries INTEGER NOT NULL,
    PRIMARY KEY (run_id, state)
) WITHOUT ROWID;
