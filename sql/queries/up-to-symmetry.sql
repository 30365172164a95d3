-- How many of each run's deepest positions are different, up to symmetry?
.headers on
.mode column
SELECT r.label, r.symmetries, r.complete, d.depth, d.classes, d.up_to_symmetry,
       (SELECT max(self_symmetries) FROM hardest h
        WHERE h.run = r.run AND h.depth = d.depth) AS most_self_symmetries
FROM runs r JOIN depth_distribution d ON d.run = r.run AND d.depth = r.depth_searched
WHERE r.alias_of IS NULL AND r.symmetries > 1
ORDER BY r.symmetries DESC, r.label;
