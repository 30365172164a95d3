-- What comes before the contents. sections.c describes the form of this file.

-- :puzzle
-- The Magic Pyramid is a tetrahedron covered in 36 coloured triangles. The pictures show it unfolded:
-- the faces X, V and W fold away from you along the dashed lines. It is solved when each face has a
-- single colour, and it does not matter which.
--
-- A **turn** rotates the third of the solid that is nearest to one face. The turns `x`, `u`, `v` and `w`
-- are clockwise, and their capitals undo them. There is one more move, the **re-paint** `*`, which carries
-- the colours from triangle to triangle in some fixed way. The re-paint (1,10) exchanges the colours of
-- triangles 1 and 10. Any rearrangement can be the re-paint, and each makes a different puzzle.
--
-- The **depth** of a position is the fewest moves that solve it. For each re-paint, we ask for the
-- **greatest depth** of any position that can be solved, which is also called God's number. Positions
-- that differ only in the names of their colours form a **class**, and are counted once.
SELECT true FROM own WHERE is_pyramid LIMIT 1;

-- :findings
-- # Findings
SELECT true;

-- :deepest
-- **The deepest puzzle that has been searched to its end needs {depth} moves.** Its re-paint is {run}.
-- Of its {classes} classes, {last} {are} that deep.
SELECT link AS "run:run", diameter AS depth, classes_exact AS "classes:number", last_layer AS "last:number",
       iif(last_layer = 1, 'is', 'are') AS are
FROM shown WHERE is_contest AND complete AND (SELECT count(DISTINCT leader) FROM shown WHERE is_contest AND complete) > 1
ORDER BY diameter DESC, classes, run <> leader, label LIMIT 1;

-- :deepest-bound
-- **With the re-paint {run}, some positions need {depth} moves{most}.** That puzzle has {classes} classes,
-- which are too many to visit, so its greatest depth comes from [bounds](#records).
SELECT link AS "run:run", at_least AS depth, classes AS "classes:rounded",
       iif(diameter_at_most = at_least, ', and none needs more', ', and none needs more than ' || diameter_at_most) AS most
FROM shown JOIN positions USING (run)
WHERE is_contest AND NOT complete AND at_least > depth_searched
      AND at_least > (SELECT max(diameter) FROM own WHERE is_contest)
ORDER BY at_least DESC, diameter_at_most, run <> shown.leader, length(label), label LIMIT 1;

-- :turns-alone
-- **With the turns alone, {depth} moves always suffice.** That is the re-paint {run}, which changes
-- nothing. It has {classes} classes.
SELECT link AS "run:run", diameter AS depth, classes_exact AS "classes:number"
FROM shown WHERE is_contest AND complete AND repaint_name = 'identity';

-- :swaps-census
-- **God's number is known for {exact} of the {kinds} kinds of [swap](#survey-swaps){rest}.** A swap is a
-- re-paint that exchanges two triangles. The known kinds hold {known} of the {all} swaps, and their greatest
-- depths run from {least} to {most}.
WITH swaps AS (SELECT *, nullif(diameter_at_least = diameter_at_most, 0) * diameter_at_most AS exact FROM kinds WHERE survey = 'swaps')
SELECT count(exact) AS exact, count(*) AS kinds, sum(members * (exact NOT NULL)) AS known,
       sum(members) AS "all", min(exact) AS least, max(exact) AS most,
       iif(count(diameter_at_most) = count(*) AND count(exact) < count(*),
           printf(', and for the others its bounds are at most %d apart', max(diameter_at_most - diameter_at_least)), '') AS rest
FROM swaps GROUP BY survey HAVING count(*) = max(kinds) AND count(exact) > 1;

-- :largest
-- **Size does not decide depth.** The largest complete puzzles have {classes} classes each, which is
-- {times} times as many as {run} has. Yet none of them needs more than {depth} moves.
WITH whole AS (SELECT * FROM shown WHERE is_contest AND complete),
deepest AS (SELECT * FROM whole ORDER BY diameter DESC, classes, run <> leader, label LIMIT 1)
SELECT w.classes_exact AS "classes:number", w.classes / d.classes AS "times:number", d.link AS "run:run",
       max(w.diameter) AS depth
FROM whole w, deepest d WHERE w.classes = (SELECT max(classes) FROM whole)
GROUP BY w.classes HAVING count(*) > 1 AND max(w.diameter) < d.diameter AND w.classes >= 2 * d.classes;

-- :typical-bound
-- **A typical re-paint is far beyond a full search.** With {run}, any colouring at all can be solved,
-- and they make {classes} classes. Its greatest depth is proven to be at least {depth}{most}.
SELECT link AS "run:run", classes_exact AS "classes:number", diameter_at_least AS depth,
       ' and at most ' || diameter_at_most AS most
FROM shown WHERE is_contest AND NOT complete AND goals = 24 AND reachable_exact = solvable_exact
      AND reachable > 2e19 AND stands_alone
ORDER BY diameter_at_least DESC, diameter_at_most, repaint_name IS NOT 'scatter', label LIMIT 1;

-- :contest-worst
-- **[The contest problem](#contest) is hardest with {run}**, of the {runs} re-paints that were compared. It
-- has {classes} classes at the contest's bound of 9 moves, which is {times} times as many as the fewest.
SELECT link AS "run:run", max(l.classes) AS "classes:number", count(*) AS runs,
       max(l.classes) / (SELECT min(layers.classes) FROM layers JOIN own USING (run)
                         WHERE depth = 9 AND is_contest AND chapter = 'pyramid') AS "times:number"
FROM shown JOIN layers l USING (run) WHERE depth = 9 AND is_contest AND chapter = 'pyramid'
GROUP BY depth HAVING count(DISTINCT l.classes) > 1;

-- :other-puzzle
-- **The puzzle {run} needs at most {depth} moves.** Of its {classes} classes, {last} {are} that deep.
SELECT link AS "run:run", diameter AS depth, classes_exact AS "classes:number", last_layer AS "last:number",
       iif(last_layer = 1, 'is', 'are') AS are
FROM shown WHERE complete AND run = leader AND direction = 'backward' AND chapter <> 'minor'
      AND iif((SELECT count(DISTINCT leader) FROM shown WHERE is_contest AND complete) > 1, run = 'quadrants',
              repaint_name IS NOT 'identity' OR NOT is_contest)
ORDER BY label LIMIT 10;

-- :extent
-- Runs reported here: {complete} complete, and {partial} partial. A partial run has counted only its first
-- layers. Every count is exact, and bounds and estimates are marked as such.
SELECT coalesce(sum(complete), 0) AS "complete:number", coalesce(sum(NOT complete), 0) AS "partial:number" FROM own;
