-- What does a hardest position look like? Of those stored for each complete run, the one with
-- the fewest shortest solutions.
.headers on
.mode column
SELECT run, depth, state, solution, optimal_solutions_exact AS solutions
FROM (SELECT h.*, row_number() OVER (PARTITION BY run ORDER BY optimal_solutions, state) AS place
      FROM hardest h JOIN runs USING (run)
      WHERE is_antipode AND alias_of IS NULL)
WHERE place = 1
ORDER BY depth DESC, run;
