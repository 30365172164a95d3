-- Ten contest inputs, as deep as the contest allows, with the fewest shortest solutions first.
-- The output is ready for `pyramid-solve --batch`.
SELECT input
FROM instances i JOIN runs r USING (run)
WHERE r.puzzle = 'pyramid' AND r.goal = 'any' AND r.solved IS NULL AND r.omit IS NULL
  AND r.metric = 'quarter' AND r.moves = 'x,u,v,w,*'
      AND r.alias_of IS NULL AND depth <= 9
ORDER BY depth DESC, optimal_solutions NULLS LAST, run, state
LIMIT 10;
