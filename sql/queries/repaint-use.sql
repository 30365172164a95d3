-- How often does the stored solution of a hardest position use the re-paint?
-- Of several shortest solutions, the one stored is the first in the order xuvwXUVW*. Others may use it less.
.headers on
.mode column
SELECT run, depth, length(solution) - length(replace(solution, '*', '')) AS repaints,
       count(*) AS positions
FROM hardest JOIN runs USING (run)
WHERE solution IS NOT NULL AND alias_of IS NULL
GROUP BY run, depth, repaints
ORDER BY run, repaints;
