-- From format 6 to 7. lib/store/functions.h has the function.
CREATE TABLE proof_checksum (
    run_id   INTEGER PRIMARY KEY REFERENCES run ON DELETE CASCADE,
    checksum INTEGER NOT NULL
);

INSERT INTO proof_checksum SELECT id, checksum_of_proofs(id) FROM run;
