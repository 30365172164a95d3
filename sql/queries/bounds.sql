-- What is proven of the greatest depth of each partial run, and which position shows it?
-- A bound that comes from counting, or from the layers, has no position.
.headers on
.mode column
SELECT r.run, r.depth_searched, r.diameter_at_least, min(d.state) AS record
FROM runs r LEFT JOIN depth_records d ON d.run = r.run AND d.at_least = r.diameter_at_least
WHERE NOT r.complete AND r.alias_of IS NULL
GROUP BY r.run
ORDER BY r.diameter_at_least DESC, r.run;
