-- How many faces of one colour do the positions at each depth have?
-- It needs the extension. Choose the run in the first line.
.headers on
.mode column
WITH asked(run) AS (VALUES ('identity')),
plain(face) AS (VALUES ('aaaaaaaaa'), ('bbbbbbbbb'), ('ccccccccc'), ('ddddddddd'))
SELECT depth,
       (substr(state, 1, 5) || substr(state, 12, 3) || substr(state, 21, 1) IN plain)
       + (substr(state, 6, 1) || substr(state, 15, 3) || substr(state, 22, 5) IN plain)
       + (substr(state, 7, 5) || substr(state, 18, 3) || substr(state, 27, 1) IN plain)
       + (substr(state, 28, 9) IN plain) AS solved_faces,
       count(*) AS classes
FROM asked, pyramid_states(asked.run)
GROUP BY depth, solved_faces
ORDER BY depth, solved_faces;
