-- Every figure in a report comes from one of these queries, on the public views. A line
-- "-- :name Heading" begins each, the comments after it introduce it, and ?1 is a run.
-- A run is featured unless it is only one of a survey's nameless kinds.

-- :findings Findings
WITH own AS (SELECT * FROM runs WHERE alias_of IS NULL),
contest AS (SELECT * FROM own WHERE puzzle = 'pyramid' AND goal = 'any' AND solved IS NULL AND omit IS NULL
                                AND metric = 'quarter'
                                AND moves = 'x,u,v,w,*' AND direction = 'backward'),
deepest AS (SELECT r.*, d.classes AS last FROM own r
            JOIN depth_distribution d ON d.run = r.run AND d.depth = r.diameter),
nine AS (SELECT r.label, d.classes FROM contest r
         JOIN depth_distribution d ON d.run = r.run AND d.depth = 9)
SELECT * FROM (
    SELECT printf('Of the %d re-paints that are enumerated to the end, the deepest have positions of %d moves: %s.',
                  (SELECT count(*) FROM contest WHERE complete), diameter,
                  group_concat(printf('%s (%d of its %s classes)', label, last, classes_exact), ' and '))
    FROM deepest WHERE run IN (SELECT run FROM contest)
                       AND diameter = (SELECT max(diameter) FROM contest HAVING count(diameter) > 1)
    HAVING count(*) > 0)
UNION ALL SELECT * FROM (
    SELECT printf('With the turns alone, no position needs more than %d moves. These re-paints leave every layer '
                  || 'as it is: %s.', i.diameter, group_concat(r.label, ', '))
    FROM contest i, contest r
    WHERE i.repaint_name = 'identity' AND i.complete AND r.complete AND r.run <> i.run AND NOT EXISTS (
        SELECT depth, classes FROM depth_distribution WHERE run = r.run
        EXCEPT SELECT depth, classes FROM depth_distribution WHERE run = i.run)
    HAVING count(*) > 0)
UNION ALL SELECT * FROM (
    SELECT printf('The contest is hardest with %s, which has %d classes at its bound of 9 moves: %.0f times as many '
                  || 'as the fewest, among %d re-paints.', label, max(classes),
                  max(classes) * 1.0 / (SELECT min(classes) FROM nine), count(*))
    FROM nine HAVING count(*) > 1)
UNION ALL SELECT * FROM (
    SELECT printf('The %d re-paints of the survey %s%s fall into %d kinds under the symmetries of the solid, with %d '
                  || 'different group orders. The largest orbit, of %s colourings, belongs to %d of the re-paints.',
                  sum(members), survey, iif(count(*) < max(kinds), ' (partial)', ''), count(*),
                  count(DISTINCT group_order_exact), max(iif(reachable = most, reachable_exact, '')),
                  sum(members * (reachable = most)))
    FROM (SELECT *, max(reachable) OVER (PARTITION BY survey) AS most FROM survey_results) GROUP BY survey)
UNION ALL SELECT * FROM (
    SELECT printf('%s: all %s classes are within %d moves, and the deepest layer holds %d.',
                  label, classes_exact, diameter, last)
    FROM deepest WHERE run NOT IN (SELECT run FROM contest UNION SELECT run FROM survey_results) ORDER BY run)
UNION ALL SELECT printf('Of the %d runs here, %d are complete and %d are partial. Every count is exact; '
                        || 'estimates are marked as such.', count(*), total(complete), count(*) - total(complete))
          FROM own;

-- :complete Complete runs
-- The depth of a position is the fewest moves that solve it. A class is a colouring up to renaming
-- its colours, where any renaming is a goal. Solutions are shown for the runs that have a table.
SELECT r.label AS run, r.classes_exact AS classes, r.diameter AS "greatest depth", d.classes AS "classes there",
       printf('%.3f', (SELECT sum(depth * fraction) FROM depth_distribution WHERE run = r.run)) AS "mean depth",
       h.state AS "a hardest position", h.solution AS "its solution"
FROM runs r JOIN depth_distribution d ON d.run = r.run AND d.depth = r.diameter
     LEFT JOIN (SELECT run, min(state) AS state, solution FROM hardest GROUP BY run) h ON h.run = r.run
WHERE r.alias_of IS NULL AND (r.repaint_name NOT NULL OR r.run NOT IN (SELECT run FROM survey_results))
ORDER BY r.diameter DESC, r.classes DESC, r.run;

-- :contest Which re-paints make the contest hardest
-- A contest instance needs at most 9 moves. The more classes lie within that bound, the more a search
-- has to look through.
SELECT r.label AS run, sum(d.classes * (d.depth = 9)) AS "classes at 9 moves", sum(d.classes) AS "within 9 moves",
       printf('%.2f', sum(d.classes * (d.depth = 9)) * 1.0 / sum(d.classes * (d.depth = 8))) AS "growth from 8",
       iif(r.classes NOT NULL, printf('%.3g', sum(d.fraction)), NULL) AS "share of all"
FROM runs r JOIN depth_distribution d ON d.run = r.run AND d.depth <= 9
WHERE r.alias_of IS NULL AND r.puzzle = 'pyramid' AND r.goal = 'any' AND r.solved IS NULL AND r.omit IS NULL
  AND r.metric = 'quarter'
      AND r.moves = 'x,u,v,w,*' AND r.direction = 'backward' AND r.depth_searched >= 9
GROUP BY r.run ORDER BY 2 DESC, 1;

-- :classes The classes of each survey
-- Re-paints are of one kind if a symmetry of the solid carries one to another. Here the kinds are
-- grouped by the order of their group and the colourings that it reaches.
SELECT survey, count(*) AS kinds, sum(members) AS "re-paints", repaint_cycles AS "for example",
       min(kind) AS "its kind", reachable_exact AS reachable, group_order_exact AS "group order"
FROM survey_results GROUP BY survey, group_order_exact, reachable_exact
ORDER BY survey, group_order, reachable;

-- :partial Partial runs
-- These are counted only as far as the depth shown, so their greatest depth is unknown. The bound on
-- it is proven: by the layers, by a position, or because shorter paths are too few to reach every class.
SELECT r.label AS run, r.depth_searched AS "counted to depth", sum(d.classes) AS "classes counted",
       r.classes_exact AS "classes in all", r.diameter_at_least AS "greatest depth at least"
FROM runs r JOIN depth_distribution d ON d.run = r.run
WHERE r.alias_of IS NULL AND NOT r.complete
      AND (r.repaint_name NOT NULL OR r.run NOT IN (SELECT run FROM survey_results))
GROUP BY r.run ORDER BY r.classes, r.run;

-- :records Records of partial runs
-- Each position is proven to need at least so many moves. Where a shorter solution is still possible,
-- the one shown is only the best that is known.
SELECT r.label AS run, min(d.state) AS position, d.at_least AS "needs at least", d.at_most AS "and at most", d.solution
FROM runs r JOIN depth_records d ON d.run = r.run
WHERE r.alias_of IS NULL GROUP BY r.run ORDER BY r.classes, r.run;

-- :compared
SELECT min(run) AS run, complete,
       min(label) || iif(count(*) > 1, printf(' and %d more', count(*) - 1), '') || iif(complete, '', ' (partial)') AS label
FROM (SELECT *, (SELECT group_concat(classes) FROM depth_distribution WHERE run = r.run) AS layers FROM runs r
      WHERE alias_of IS NULL AND (repaint_name NOT NULL OR run NOT IN (SELECT run FROM survey_results)))
GROUP BY complete, layers ORDER BY complete DESC, max(classes), 1;

-- :featured
SELECT run, label,
       label || iif(complete, printf(': complete, greatest depth %d', diameter),
                    printf(': partial, counted to depth %d', depth_searched)) AS summary,
       printf('Puzzle %s; moves %s in the %s metric; %s.%s', puzzle, moves, metric,
              iif(start IS NULL, 'depth is the distance to ' || CASE goal WHEN 'any' THEN 'any goal'
                  WHEN 'rotations' THEN 'any rotation of the goal' ELSE 'the fixed goal' END
                  || coalesce(', which is ' || solved, '') || coalesce(', without ' || omit, ''),
                  'depth is the distance from ' || start),
              coalesce(' Re-paint ' || repaint_cycles || '.', '')) AS rules
FROM runs WHERE alias_of IS NULL AND (repaint_name NOT NULL OR run NOT IN (SELECT run FROM survey_results))
ORDER BY complete DESC, classes, run;

-- :points
SELECT depth, classes, NULL AS low, NULL AS high FROM depth_distribution WHERE run = ?1
UNION ALL SELECT depth, estimated_classes, low_classes, high_classes FROM depth_estimates
          WHERE run = ?1 AND estimated_classes > 0
ORDER BY 1;

-- :layers
SELECT depth, classes, states_exact AS colourings, iif(fraction NOT NULL, printf('%.3g', fraction), NULL) AS share
FROM depth_distribution WHERE run = ?1;

-- :estimates Estimates, not counts
-- From samples, with 95% confidence intervals. The plots show them as hollow marks.
SELECT depth || iif(or_deeper, ' or more', '') AS depth, printf('%.3g', estimated_classes) AS "estimated classes",
       printf('%.3g', low_classes) AS low, printf('%.3g', high_classes) AS high, samples
FROM depth_estimates WHERE run = ?1;

-- :positions The deepest stored positions
-- Up to 24 of them. The first two are drawn, where the puzzle has a picture.
SELECT depth, state, solution, optimal_solutions_exact AS "shortest solutions"
FROM hardest WHERE run = ?1 ORDER BY state LIMIT 24;

-- :drawn
SELECT state, solution FROM hardest WHERE run = ?1 ORDER BY state LIMIT 2;

-- :counts Exact counts
SELECT label AS run, reachable_exact AS reachable, goals, classes_exact AS classes, group_order_exact AS "group order"
FROM runs WHERE alias_of IS NULL AND (repaint_name NOT NULL OR run NOT IN (SELECT run FROM survey_results))
ORDER BY runs.reachable, group_order, run;

-- :kinds Every kind of each survey
SELECT survey, kind, repaint_cycles AS "re-paint", members, iif(diameter IS NULL, 'partial', 'complete') AS extent,
       depth_searched AS depth,
       (SELECT classes FROM depth_distribution WHERE run = s.run AND depth = s.depth_searched) AS "classes there",
       reachable_exact AS reachable, group_order_exact AS "group order"
FROM survey_results s;

-- :macros Macros
-- The shortest that has been found for each effect. A shorter sequence may exist.
SELECT rules, effect, min(length) AS moves, macro, cycles FROM macros GROUP BY rules, effect ORDER BY rules, 3, effect;

-- :worst Worst cases for contest solutions
SELECT max_moves AS bound, approach, measure, score, random_worst AS "worst random", solution
FROM worst_cases ORDER BY 1, 2, 3;
