-- How much of its puzzle has each partial run covered?
.headers on
.mode column
SELECT r.run, r.depth_searched, sum(d.classes) AS classes_found, r.classes_exact AS all_classes,
       printf('%.3g', sum(d.fraction)) AS fraction
FROM runs r JOIN depth_distribution d USING (run)
WHERE NOT r.complete AND r.alias_of IS NULL
GROUP BY r.run
ORDER BY sum(d.fraction) DESC, r.run;
