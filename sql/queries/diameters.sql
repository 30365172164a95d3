-- Which puzzles are deepest, and how many positions lie at the greatest depth?
-- Only a complete run knows its greatest depth.
.headers on
.mode column
SELECT r.run, r.diameter, d.classes AS deepest_classes, r.classes_exact AS all_classes
FROM runs r JOIN depth_distribution d ON d.run = r.run AND d.depth = r.diameter
WHERE r.alias_of IS NULL
ORDER BY r.diameter DESC, r.run;
