-- What is shown when a run is opened. Except in the first section, ?1 is the leader of the runs that
-- have its layers. sections.c describes the form of this file.

-- :runs-to-open
-- Here ?1 is a chapter.
SELECT run, label, complete, slug AS anchor,
       label || iif(complete, printf(': complete, greatest depth %d', diameter),
                    printf(': partial, counted to depth %d', depth_searched))
             || iif(sharers > 1, printf(' (and %d more)', sharers - 1), '') AS summary
FROM shown WHERE chapter = ?1 AND run = leader AND opens
ORDER BY complete DESC, classes, diameter_at_least, length(label), label;

-- :run-repaint
-- {picture}
SELECT repaint AS "picture:picture", slug AS _slug FROM shown WHERE run = ?1 AND chapter = 'pyramid' AND repaint NOT NULL;

-- :run-rules
-- {rules} Classes in all: {classes}. {extent}
SELECT coalesce('The re-paint is ' || nullif(repaint_cycles, '()') || '. ', '') || iif(is_contest, '',
           printf('The puzzle is %s, with the moves %s in the %s metric. ', puzzle, moves, metric)
           || iif(start NOT NULL, 'Depth is the distance from ' || start,
                  'Depth is the distance to ' || CASE goal WHEN 'any' THEN 'any goal'
                      WHEN 'rotations' THEN 'any rotation of the goal' ELSE 'the one goal' END
                  || coalesce(', which is ' || solved, '') || coalesce(', without ' || omit, '')) || '.') AS rules,
       coalesce(classes_exact, 'not known') AS "classes:number",
       iif(complete, printf('The greatest depth is %d.', diameter) || coalesce(' The mean depth is ' || mean || '.', ''),
           printf('The run is partial. Its greatest depth is at least %d%s.', diameter_at_least,
                  ' and at most ' || diameter_at_most)) AS extent
FROM shown WHERE run = ?1;

-- :run-equals
-- {which} {labels}.
SELECT iif(complete, 'These have the same layers:', 'These have the same layers, as far as they are counted:') AS which,
       group_concat(label, ', ') AS labels
FROM (SELECT * FROM shown WHERE leader = ?1 AND run <> ?1 ORDER BY length(label), label) GROUP BY leader;

-- :points
-- The last estimate stands for many depths, and has no place in a plot.
SELECT depth, classes, NULL AS low, NULL AS high FROM layers WHERE run = ?1
UNION ALL SELECT depth, estimated_classes, low_classes, high_classes FROM depth_estimates
          WHERE run = ?1 AND estimated_classes > 0 AND NOT or_deeper
ORDER BY 1;

-- :run-positions
-- ## {_heading}
SELECT iif(complete, 'Hardest positions', 'The deepest positions that are known') AS _heading,
       iif(sharers > 1, label, NULL) AS run, run AS _run, state AS "position:position",
       needs AS "moves needed:number", solution AS "solution:code", solutions AS "shortest solutions:number"
FROM positions p JOIN shown s USING (run)
WHERE p.leader = ?1 AND place <= CASE WHEN run IN chosen THEN 24 WHEN run = ?1 AND chapter <> 'minor' THEN 4 ELSE 1 END
ORDER BY run <> ?1, length(label), label, place;

-- :run-first-position
SELECT run, state, slug AS anchor FROM positions p JOIN shown USING (run) WHERE p.leader = ?1 AND run = ?1 AND place = 1;

-- :run-layers
-- ## Layers
SELECT depth AS "depth:number", l.classes AS "classes:number",
       iif(symmetries > 1, up_to_symmetry, NULL) AS "up to symmetry:number", fraction AS "share of all:rounded"
FROM layers l JOIN shown USING (run) WHERE run = ?1 ORDER BY depth;

-- :run-estimates
-- ## Estimates, not counts
-- These come from {_samples} samples, and have 95% confidence intervals. The plot shows them as hollow marks.
-- The samples are random positions, or random paths from the goal. A layer that none of them hit follows the trend of the others.
SELECT depth || iif(or_deeper, ' or more', '') AS "depth:number", estimated_classes AS "classes:rounded",
       low_classes AS "from:rounded", high_classes AS "to:rounded", method, samples AS _samples
FROM depth_estimates WHERE run = ?1;
