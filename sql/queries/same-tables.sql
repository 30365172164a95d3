-- Which complete runs have exactly the same layers?
.headers on
.mode column
WITH tables AS (
    SELECT run, group_concat(classes, ' ') AS layers
    FROM (SELECT run, d.classes
          FROM depth_distribution d JOIN runs r USING (run)
          WHERE r.complete AND r.alias_of IS NULL
          ORDER BY run, depth)
    GROUP BY run
)
SELECT group_concat(run, ' ') AS runs, layers
FROM tables
GROUP BY layers
HAVING count(*) > 1;
