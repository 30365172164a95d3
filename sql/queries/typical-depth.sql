-- How many moves does a random position need? The mean, the median and the commonest depth.
-- A partial run cannot say, so it is left out.
.headers on
.mode column
SELECT r.run,
       round(sum(d.depth * d.fraction), 4) AS mean,
       min(d.depth) FILTER (WHERE 2 * d.cumulative_states >= r.solvable) AS median,
       (SELECT depth FROM depth_distribution WHERE run = r.run ORDER BY classes DESC) AS commonest
FROM runs r JOIN depth_distribution d USING (run)
WHERE r.complete AND r.alias_of IS NULL
GROUP BY r.run
ORDER BY mean DESC, r.run;
