-- From format 5 to 6.
CREATE TABLE run_goal (
    run_id    INTEGER PRIMARY KEY REFERENCES run ON DELETE CASCADE,
    rotations INTEGER NOT NULL,
    solved    TEXT,
    omit      TEXT
);
