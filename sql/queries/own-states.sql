-- How deep is each of my own states, and how is it solved? An unsolvable one has no depth.
-- It needs the extension. Choose the run in the first line, and list the states after it. To take
-- them from a CSV file with a column `state`, run `.import --csv --schema temp FILE mine` in the
-- shell, and leave the list out.
.headers on
.mode column
WITH asked(run) AS (VALUES ('identity')),
mine(state) AS (VALUES ('aaaaabcccccaaabbbcccabbbbbcddddddddd'),
                       ('cccccdaaaaaaddbddcdddbbbbbdcccaabbab'),
                       ('aacaabccaccaaabbbcccabbbbbcddddddddd'))
SELECT state, pyramid_depth(run, state) AS depth, pyramid_solve(run, state) AS solution,
       pyramid_solutions(run, state) AS solutions
FROM asked, mine;
