-- How many colourings could be contest instances, which need at most 9 moves?
-- Runs that stopped short of depth 9 are left out.
.headers on
.mode column
SELECT r.run, d.cumulative_states_exact AS within_nine,
       printf('%.3g', 1.0 * d.cumulative_states / r.solvable) AS fraction
FROM runs r JOIN depth_distribution d ON d.run = r.run AND d.depth = min(9, r.depth_searched)
WHERE r.puzzle = 'pyramid' AND r.goal = 'any' AND r.solved IS NULL AND r.omit IS NULL
  AND r.alias_of IS NULL AND (r.complete OR d.depth = 9)
ORDER BY d.cumulative_states DESC, r.run;
