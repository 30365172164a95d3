-- From format 2 to 3. lib/store/migrate.c has the function `conjugates`.
CREATE TABLE table_size (
    run_id INTEGER PRIMARY KEY REFERENCES run ON DELETE CASCADE,
    bytes  INTEGER NOT NULL
);

CREATE TABLE survey_member (
    survey         TEXT NOT NULL,
    kind           INTEGER NOT NULL,
    place          INTEGER NOT NULL,
    repaint_cycles TEXT NOT NULL,
    PRIMARY KEY (survey, kind, place),
    FOREIGN KEY (survey, kind) REFERENCES surveyed ON DELETE CASCADE
) WITHOUT ROWID;

INSERT INTO table_size
SELECT r.id, sum(p.size)
FROM run r JOIN part p ON p.owner = digest(r.definition)
WHERE r.table_depth NOT NULL AND p.number NOT NULL
GROUP BY r.id;

-- A kind has recorded only its first member and their number. If that is the number of re-paints
-- that the symmetries make of the first, those are the members. Otherwise the rest are unknown.
-- The OFFSET makes SQLite work out each list once. MATERIALIZED would need version 3.35.
WITH kinds AS (
    SELECT survey, kind, members, conjugates(r.repaint, r.moves) AS list
    FROM surveyed s JOIN run r ON r.id = s.run_id LIMIT -1 OFFSET 0)
INSERT INTO survey_member
SELECT survey, kind, member.key + 1, member.value
FROM kinds, json_each(list) member
WHERE member.key = 0 OR members = json_array_length(list);
