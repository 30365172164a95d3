-- How deep are the positions of one stage, in which some pieces are already home?
-- It needs the extension. Choose the run and the stage in the first line: the solved colouring, with
-- a ? for each sticker that may be anything. Here the tips and the centres are home. Where any
-- renaming of the colours is a goal, the pieces may be home in any of the goals.
.headers on
.mode column
WITH asked(run, stage) AS (VALUES ('identity', 'aa?aabcc?cc?a??b??c?abb?bbcdd?dd?d?d')),
colours(name) AS (VALUES ('A'), ('B'), ('C'), ('D')),
stages AS MATERIALIZED (
    SELECT stage FROM asked
    UNION
    SELECT lower(replace(replace(replace(replace(stage, 'a', a.name), 'b', b.name), 'c', c.name), 'd', d.name))
    FROM asked JOIN runs USING (run), colours a, colours b, colours c, colours d
    WHERE goal = 'any' AND a.name NOT IN (b.name, c.name, d.name) AND b.name NOT IN (c.name, d.name)
          AND c.name <> d.name)
SELECT depth, count(*) AS classes
FROM asked, pyramid_states(asked.run)
WHERE EXISTS (SELECT * FROM stages WHERE state GLOB stages.stage)
GROUP BY depth
ORDER BY depth;
