-- A chapter for each survey, whose name is ?1. sections.c describes the form of this file.

-- :surveys
-- Here ?1 is 'swaps', for the survey that comes first, or 'others'.
SELECT survey, is_small, anchor FROM kinds WHERE (survey = 'swaps') = (?1 = 'swaps') GROUP BY survey ORDER BY survey;

-- :survey
-- # {heading}
-- {family} Two re-paints are of one **kind** if turning or reflecting the whole solid carries one to the other.
-- They then make the same puzzle, so one stands for all. The {members} re-paints here fall into {listed} kinds,
-- and the search is complete for {complete} of those.
SELECT anchor AS _anchor,
       iif(survey IN ('swaps', '3-cycles', 'symmetries'), 'The ', 'The survey ') || survey
           || iif(listed < max(kinds), ' (partial)', '') AS heading,
       CASE survey WHEN 'swaps' THEN 'A swap is the smallest re-paint: it exchanges two triangles.'
                   WHEN '3-cycles' THEN 'A 3-cycle is a re-paint that carries the colours of three triangles round.'
                   WHEN 'symmetries' THEN 'Each of these re-paints turns or reflects the whole solid.'
                   ELSE 'A survey takes a whole family of re-paints.' END AS family,
       sum(members) AS "members:number", listed AS "listed:number", count(diameter) AS "complete:number"
FROM kinds WHERE survey = ?1 GROUP BY survey;

-- :survey-partial
-- The survey is not finished: the whole family has {kinds} kinds.
SELECT kinds AS "kinds:number" FROM kinds WHERE survey = ?1 AND listed < kinds LIMIT 1;

-- :survey-marks
-- Kinds that would be drawn on top of each other share a mark.
SELECT s.classes, s.diameter_at_least AS at_least, s.diameter_at_most AS at_most, min(kind),
       iif(length(s.repaint_cycles) > 16, 'kind ' || kind, s.repaint_cycles)
           || iif(count(*) > 1, printf(' +%d', count(*) - 1), '') AS label
FROM kinds JOIN shown s USING (run) WHERE survey = ?1 AND listed > 1 AND s.classes NOT NULL
GROUP BY s.classes, at_least, at_most ORDER BY at_most IS NOT at_least, at_least DESC, at_most DESC, s.classes;

-- :survey-chart
-- Each mark is labelled with one of its re-paints, and with how many more kinds lie at the same place.
SELECT true FROM kinds WHERE survey = ?1 AND listed > 1 LIMIT 1;

-- :survey-sizes
-- ## The kinds by size
SELECT s.classes_exact AS "classes:number", count(*) AS "kinds:number", sum(members) AS "re-paints:number",
       s.repaint_cycles AS "for example", min(kind) AS _first, count(s.diameter) AS "complete:number"
FROM kinds JOIN shown s USING (run) WHERE survey = ?1 GROUP BY s.classes_exact ORDER BY s.classes;

-- :survey-kinds
-- ## {_heading}
-- Each picture is the solved pyramid just after the re-paint. The three stickers at a corner of the solid make a
-- **tip**, and the three just under those make a **centre**. The two in the middle of an edge make an **edge**.
-- Turns move those pieces whole, but a re-paint may break them up. Follow a link for the layers and the hardest
-- positions. A greatest depth that is not known is shown by its proven bounds.
SELECT iif(is_small, 'Every kind', 'The complete kinds') AS _heading, slug AS _slug,
       s.repaint AS "drawn:picture", cycles_link AS "re-paint:run", repaint_name AS "name", s.repaint AS "it moves:effect",
       members AS "re-paints of this kind:number", s.classes_exact AS "classes:number",
       greatest AS "greatest depth:number", iif(complete, last_layer, NULL) AS "classes that deep:number"
FROM kinds JOIN shown s USING (run) WHERE survey = ?1 AND is_drawn
ORDER BY s.diameter_at_least DESC, s.diameter_at_most DESC, s.classes, kind;

-- :survey-rest
SELECT cycles_link AS "re-paint:run", members AS "of this kind:number", s.classes AS "classes:rounded",
       greatest AS "greatest depth:number"
FROM kinds JOIN shown s USING (run) WHERE survey = ?1 AND NOT is_drawn ORDER BY kind;
