-- How deep is one state under each re-paint? It has no depth where it is unsolvable.
-- It needs the extension. Choose the state in the first line. Only complete runs with a table are
-- asked, since the others might need a long search.
.headers on
.mode column
WITH asked(state) AS (VALUES ('aacaabccaccaaabbbcccabbbbbcddddddddd'))
SELECT run, repaint_cycles AS repaint, pyramid_depth(run, state) AS depth,
       pyramid_solve(run, state) AS solution
FROM asked, runs
WHERE puzzle = 'pyramid' AND direction = 'backward' AND alias_of IS NULL
      AND complete AND table_depth = depth_searched
ORDER BY depth NULLS LAST, run;
