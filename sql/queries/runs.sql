-- What is stored, and how far has each run gone?
.headers on
.mode column
SELECT run, direction, depth_searched,
       CASE WHEN complete THEN 'complete' ELSE 'partial' END AS extent,
       table_depth, round(seconds, 2) AS seconds, coalesce(repaint_name, repaint_cycles) AS repaint
FROM runs
WHERE alias_of IS NULL
ORDER BY run;
