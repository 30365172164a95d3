-- How fast do the layers grow? Each layer's size over that of the one before.
.headers on
.mode column
SELECT run, depth, d.classes,
       round(1.0 * d.classes / lag(d.classes) OVER (PARTITION BY run ORDER BY depth), 3) AS growth
FROM depth_distribution d JOIN runs USING (run)
WHERE alias_of IS NULL
ORDER BY run, depth;
