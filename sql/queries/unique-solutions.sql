-- Which stored positions are deepest and yet have only one shortest solution?
-- A solver that wrongly prunes even one branch can fail on these.
.headers on
.mode column
SELECT run, depth, state, solution
FROM instances JOIN runs USING (run)
WHERE optimal_solutions = 1 AND alias_of IS NULL
ORDER BY depth DESC, run, state
LIMIT 20;
