-- The chapters other than surveys. sections.c describes the form of this file.

-- :records
-- # Beyond reach
-- These puzzles are too large to search to the end, and their greatest depths are bounded from both sides.
-- One hard position gives the lower bound: a search has ruled out every solution with fewer moves than it is said
-- to need. The upper bound comes from a method that is proven to solve every position in so many moves.
-- By **orbits**, each set of positions that the turns alone connect is covered from a few that have known solutions.
-- By **stages**, the colours are put in place a few at a time, which gives a far weaker bound.
--
-- The last column is no count. It is the most common depth of some random positions, where that is known.
SELECT link AS "re-paint:run", classes AS "classes:rounded", greatest AS "greatest depth:number",
       (SELECT method FROM diameter_bounds WHERE run = s.run AND side = 'upper' ORDER BY bound) AS "bounded by",
       run AS _run, state AS "position:position", needs AS "moves needed:number", solution AS "solution:code",
       (SELECT depth || iif(or_deeper, ' or more', '') FROM depth_estimates WHERE run = s.run
        ORDER BY estimated_classes DESC LIMIT 1) AS "usual depth (estimated):number"
FROM shown s JOIN positions USING (run)
WHERE run = s.leader AND place = 1 AND at_least > depth_searched ORDER BY classes, at_least DESC, length(label), label;

-- :repaints
-- # {_heading}
-- Each picture is the solved pyramid just after the re-paint, and each number says which triangle that
-- colour came from. A partial run has only bounds on its greatest depth.
SELECT iif(min(repaint_name IS label) OVER (), 'The named re-paints', 'Runs of the pyramid') AS _heading,
       slug AS _slug, repaint AS "drawn:picture", link AS "run:run", repaint_name AS "what it is:meaning",
       iif(repaint_name IS NULL, repaint, NULL) AS "it moves:effect",
       classes_exact AS "classes:number", greatest AS "greatest depth:number",
       iif(complete, last_layer, NULL) AS "classes that deep:number", mean AS "mean depth:number"
FROM shown WHERE is_pyramid AND stands_alone ORDER BY classes, diameter_at_least, run <> leader, label;

-- :contest
-- # The contest problem
-- The pyramid comes from a programming contest. An instance gives a colouring and a re-paint, promises
-- that 9 moves are enough, and asks for a shortest solution.
SELECT true WHERE EXISTS (SELECT * FROM worst_cases WHERE NOT EXISTS (SELECT * FROM chosen))
               OR EXISTS (SELECT * FROM own WHERE is_contest AND chapter = 'pyramid' AND depth_searched >= 9);

-- :contest-repaints
-- ## The re-paints that make it hardest
-- The more classes lie within 9 moves, the more a contestant's search has to look through.
SELECT link AS "re-paint:run", sum(l.classes * (depth = 9)) AS "classes at 9 moves:number",
       sum(l.classes) AS "within 9 moves:number",
       printf('%.2f', sum(l.classes * (depth = 9)) * 1.0 / sum(l.classes * (depth = 8))) AS "growth from 8:number"
FROM shown JOIN layers l USING (run)
WHERE is_contest AND chapter = 'pyramid' AND run = leader AND depth_searched >= 9 AND depth <= 9
GROUP BY run ORDER BY 2 DESC, label LIMIT 8;

-- :worst-cases
-- ## Worst cases for judges
-- Each row is a usual way to solve the problem, with the order in which it tries the moves. Its cost is the
-- nodes that it expands or the states that it holds. The worst case is the costliest instance that a
-- search has found, and a worse one may exist. `SELECT input FROM worst_cases` gives the test files.
SELECT approach, measure AS cost, nullif(max_moves, 9) AS "bound:number", score AS "worst case:number",
       random_worst AS "worst at random:number", random_median AS "median at random:number",
       solution AS "its solution:code"
FROM worst_cases WHERE NOT EXISTS (SELECT * FROM chosen) ORDER BY max_moves, approach, measure;

-- :each-run
-- # Each run of the pyramid
-- A **run** searches outward from the solved puzzle, and a **layer** is all the classes that it finds at one
-- depth. Open a run for its layers and its hardest positions. Runs with equal layers are shown once.
SELECT true FROM own WHERE is_pyramid LIMIT 1;

-- :minor-runs
SELECT printf('The other kinds of the surveys: %,d runs', count(*))
           || iif(min(opens), '', ', of which pyramid-report --run opens any that is not here') AS summary
FROM shown WHERE leader_chapter = 'minor' GROUP BY leader_chapter;

-- :quadrants
-- # The quadrant puzzle
-- This is a second puzzle, small enough to solve by hand. Nine tiles lie on a square board. The moves `a`, `b`, `c`
-- and `d` turn the four tiles at the top left, top right, bottom left and bottom right a quarter turn clockwise, and
-- their capitals undo them. Larger boards work in the same way.
--
-- The depths depend on what counts as one move. The `quarter` metric allows a quarter turn either way,
-- `forward` allows only clockwise ones, and `half` allows half turns too.
SELECT true FROM own WHERE chapter = 'quadrants' LIMIT 1;

-- :chapter-runs
SELECT link AS "run:run", metric, classes_exact AS "classes:number", greatest AS "greatest depth:number",
       iif(complete, last_layer, NULL) AS "classes that deep:number", mean AS "mean depth:number"
FROM shown WHERE chapter = ?1 ORDER BY classes, label;

-- :quadrant-macros
-- ## Solving it by hand
-- Singmaster's method builds short sequences that move only a few tiles. Here `[A, B]` means A, B, and then the two
-- undone in the same order. `[A: B]` means A, B, and then A undone, which makes B's effect happen somewhere else. One
-- swap, carried everywhere in that way, can sort the whole board. Each is the shortest that was found.
SELECT rules AS puzzle, effect, min(length) AS "moves:number", macro AS "sequence:code", cycles AS "it does"
FROM macros WHERE rules GLOB 'quadrants*' AND (rules IN chosen OR NOT EXISTS (SELECT * FROM chosen))
GROUP BY rules, effect ORDER BY rules, 3, effect;

-- :other-puzzles
-- # Other puzzles
-- A partial run has only bounds on its greatest depth.
SELECT true FROM own WHERE chapter = 'other' LIMIT 1;

-- :comparison
-- # Layers compared
-- Complete runs come first, and then partial ones. Hollow marks are estimates, with their 95% intervals.
SELECT true WHERE (SELECT count(DISTINCT leader) FROM shown WHERE stands_alone) > 1;

-- :compared
SELECT run, complete, iif(length(label) > 40, substr(label, 1, 30) || '…', label) || iif(complete, '', ' (partial)') AS label
FROM shown WHERE run IN (SELECT leader FROM shown WHERE stands_alone)
      AND (SELECT count(DISTINCT leader) FROM shown WHERE stands_alone) > 1
ORDER BY complete DESC, classes, label;

-- :macros
-- # Sequences that move few pieces
-- Each is the shortest that was found for its effect, and a shorter one may exist. `[A, B]` means A, B, and then
-- the two undone in the same order. `[A: B]` means A, B, and then A undone.
SELECT rules AS "rules", effect, min(length) AS "moves:number", macro AS "sequence:code", cycles AS "it does"
FROM macros WHERE (rules IN chosen OR NOT EXISTS (SELECT * FROM chosen))
      AND NOT (rules GLOB 'quadrants*' AND EXISTS (SELECT * FROM own WHERE chapter = 'quadrants'))
GROUP BY rules, effect ORDER BY rules, 3, effect;

-- :counts
-- # Exact counts
-- The moves generate a group of permutations, and these come from that group without any search. From one
-- solved colouring the moves reach so many colourings, of which a few are solved ones, or goals.
SELECT link AS "run:run", reachable_exact AS "reachable:number", goals AS "goals:number",
       group_order_exact AS "order of the group:number"
FROM shown WHERE stands_alone ORDER BY reachable, group_order, label;

-- :method
-- # How to check this
-- Every figure here is the result of a query on one SQLite file, and its view `about` explains the rest. The layers
-- of a complete run add up to the number of classes that the group gives, and the two are worked out in
-- unrelated ways. `pyramid-db verify` adds them again, and replays every solution.
-- `pyramid-group --run RUN --gap` writes a file with which GAP confirms the counts, and
-- `SELECT label, command FROM runs` tells how to make each run again.
SELECT true FROM own LIMIT 1;
