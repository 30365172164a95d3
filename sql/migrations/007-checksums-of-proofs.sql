-- From format 6 to 7. These runs have had no such checksum, so the next step has none to check.
CREATE TABLE proof_checksum (
    run_id   INTEGER PRIMARY KEY REFERENCES run ON DELETE CASCADE,
    checksum INTEGER NOT NULL
);

INSERT INTO proof_checksum SELECT id, 'none' FROM run;
