-- The views that queries may rely on; docs/views.md explains every column. The build adds two more,
-- `about` and `questions`, from the manual and from queries/.
--
-- A view that format 1 lacks is marked as ours, and gives way to anything of the user's with its name.

CREATE VIEW runs AS
SELECT n.name AS run, r.puzzle, r.repaint, r.goal, r.metric,
       CASE WHEN r.start IS NULL THEN 'backward' ELSE 'forward' END AS direction,
       CAST(r.group_order AS NUMERIC) AS group_order, r.group_order AS group_order_exact,
       CAST(r.reachable AS NUMERIC) AS reachable, r.reachable AS reachable_exact,
       CAST(r.classes AS NUMERIC) AS classes, r.classes AS classes_exact,
       CAST(r.solvable AS NUMERIC) AS solvable, r.solvable AS solvable_exact,
       CAST(r.goals AS NUMERIC) AS goals,
       r.depth_searched, r.complete,
       CASE WHEN r.complete THEN r.depth_searched END AS diameter,
       r.table_depth IS NOT NULL AS has_table, r.table_depth,
       r.version, r.command, r.seconds, r.engine, r.seed,
       r.repaint_name, r.repaint_cycles, r.moves, r.start, r.source,
       (SELECT name FROM run_name WHERE run_id = r.id AND id < n.id ORDER BY id) AS alias_of,
       CASE WHEN r.repaint_name IS NULL AND r.repaint_cycles NOT NULL
                 AND n.name || '-' GLOB 'p??????????-*' AND substr(n.name, 2, 10) NOT GLOB '*[^0-9a-f]*'
            THEN r.repaint_cycles || substr(n.name, 12) ELSE n.name END AS label,
       r.table_bytes, r.symmetries, r.taken_from,
       CASE WHEN r.complete THEN r.depth_searched ELSE max(
            r.depth_searched + coalesce((SELECT total(classes) FROM layer WHERE run_id = r.id)
                                        < CAST(r.classes AS REAL), 0),
            coalesce((SELECT max(depth) FROM run_bound WHERE run_id = r.id AND side = 'lower'), 0),
            coalesce((SELECT max(depth) FROM run_position WHERE run_id = r.id AND role IN ('deep', 'open')
                      AND depth > r.depth_searched), 0)
       ) END AS diameter_at_least,
       r.solved, r.omit,
       CASE WHEN r.complete THEN r.depth_searched
            ELSE (SELECT min(depth) FROM run_bound WHERE run_id = r.id AND side = 'upper')
       END AS diameter_at_most
FROM run_name n JOIN run r ON r.id = n.run_id;

CREATE VIEW depth_distribution AS
SELECT n.name AS run, l.depth, l.classes,
       CAST(l.states AS NUMERIC) AS states, l.states AS states_exact,
       CAST(l.cumulative AS NUMERIC) AS cumulative_states, l.cumulative AS cumulative_states_exact,
       l.classes / CAST(r.classes AS REAL) AS fraction,
       CASE WHEN r.start IS NULL THEN 'backward' ELSE 'forward' END AS direction,
       r.complete,
       CASE WHEN r.symmetries = 1 OR (r.symmetries NOT NULL AND l.depth = 0) THEN l.classes
            ELSE l.up_to_symmetry END AS up_to_symmetry
FROM run_name n JOIN run r ON r.id = n.run_id JOIN layer l ON l.run_id = r.id
ORDER BY n.id, l.depth;

-- A position is hardest unless a deep one lies beyond it.
CREATE VIEW instances AS
SELECT n.name AS run, i.depth, i.state, r.repaint, i.solution,
       CAST(i.solutions AS NUMERIC) AS optimal_solutions, i.solutions AS optimal_solutions_exact,
       CASE WHEN r.start IS NULL
            THEN i.state || char(10) || coalesce(r.repaint || char(10), '') END AS input,
       r.complete AND i.depth = r.depth_searched AS is_antipode,
       l.classes AS layer_classes,
       CASE WHEN r.start IS NULL THEN 'backward' ELSE 'forward' END AS direction,
       i.role <> 'sample' AND NOT EXISTS (SELECT * FROM run_position INDEXED BY run_position_if_deep
                                          WHERE run_id = r.id AND role = 'deep' AND depth > i.depth) AS is_hardest,
       CASE WHEN r.symmetries = 1 THEN i.state ELSE i.symmetry_class END AS symmetry_class,
       CASE WHEN r.symmetries = 1 THEN 1 ELSE i.self_symmetries END AS self_symmetries
FROM run_name n JOIN run r ON r.id = n.run_id JOIN run_position i ON i.run_id = r.id
     LEFT JOIN layer l ON l.run_id = r.id AND l.depth = i.depth
WHERE i.role = 'hardest' OR (i.role = 'sample' AND i.depth < r.depth_searched)
                         OR (i.role = 'deep' AND i.depth > r.depth_searched)
ORDER BY n.id, i.depth, i.state;

CREATE VIEW hardest AS
SELECT * FROM instances WHERE is_hardest;

CREATE VIEW worst_cases AS
SELECT max_moves, approach, measure, score, state, repaint, coalesce(solution, '') AS solution,
       state || char(10) || repaint || char(10) AS input,
       random_instances, random_beaten, random_median, random_worst, steps, seed
FROM worst_case;

-- Only depths that have not been counted appear.
CREATE VIEW depth_estimates AS
SELECT n.name AS run, e.depth, e.or_deeper,
       e.classes AS estimated_classes, e.low AS low_classes, e.high AS high_classes,
       e.classes / CAST(r.classes AS REAL) AS estimated_fraction,
       e.low / CAST(r.classes AS REAL) AS low_fraction,
       e.high / CAST(r.classes AS REAL) AS high_fraction,
       e.method, e.samples, e.seed
FROM run_name n JOIN run r ON r.id = n.run_id JOIN estimate e ON e.run_id = r.id
WHERE e.depth > r.depth_searched AND NOT r.complete
ORDER BY n.id, e.depth;

CREATE VIEW macros AS
SELECT rules, effect, pieces, cycles, length, brackets AS macro, sequence
FROM macro ORDER BY rules, length, cycles;

-- A run appears under its first name only.
CREATE VIEW survey_results AS
SELECT s.survey, r.run, r.repaint, s.members, r.group_order, r.group_order_exact,
       r.reachable, r.reachable_exact, r.depth_searched, r.diameter,
       r.classes, r.classes_exact, r.repaint_cycles, s.kind, s.kinds,
       r.diameter_at_least, r.diameter_at_most
FROM surveyed s JOIN run_name n ON n.run_id = s.run_id JOIN runs r ON r.run = n.name
WHERE r.alias_of IS NULL
ORDER BY s.survey, s.kind;

CREATE VIEW survey_members /* of pyramid */ AS
SELECT m.survey, m.repaint_cycles, m.kind,
       (SELECT name FROM run_name WHERE run_id = s.run_id ORDER BY id) AS run
FROM survey_member m JOIN surveyed s USING (survey, kind)
ORDER BY m.survey, m.kind, m.place;

CREATE VIEW depth_records /* of pyramid */ AS
SELECT n.name AS run, p.state, r.repaint, p.depth AS at_least,
       CASE WHEN p.role = 'deep' THEN p.depth ELSE p.at_most END AS at_most, p.solution,
       CASE WHEN r.start IS NULL
            THEN p.state || char(10) || coalesce(r.repaint || char(10), '') END AS input
FROM run_name n JOIN run r ON r.id = n.run_id JOIN run_position p ON p.run_id = r.id
WHERE p.role IN ('deep', 'open') AND p.depth > r.depth_searched
  AND p.depth = (SELECT max(depth) FROM run_position WHERE run_id = r.id AND role IN ('deep', 'open'))
ORDER BY n.id, p.state;

-- The witness of a lower bound is the shallowest position that is proven to need so many moves.
CREATE VIEW diameter_bounds /* of pyramid */ AS
WITH position AS (SELECT * FROM run_position WHERE role <> 'sample'),
     bound AS (
    SELECT run_id, side, depth, method, quotient FROM run_bound
    UNION ALL SELECT id, 'upper', depth_searched, 'layers', NULL FROM run WHERE complete
    UNION ALL SELECT id, 'lower', depth_searched + (NOT complete AND coalesce(
                         (SELECT total(classes) FROM layer WHERE run_id = id) < CAST(classes AS REAL), 0)),
                     'layers', NULL FROM run
    UNION ALL SELECT run_id, 'lower', max(depth), 'record', NULL FROM position JOIN run ON id = run_id
              WHERE depth > depth_searched GROUP BY run_id)
SELECT n.name AS run, b.side, b.depth AS bound, b.method,
       (SELECT state FROM position WHERE run_id = b.run_id AND depth >= b.depth
        AND b.side = 'lower' AND b.method <> 'counting' AND (b.method <> 'layers' OR role = 'hardest')
        ORDER BY depth, state) AS state,
       (SELECT name FROM run_name q JOIN run ON run.id = q.run_id WHERE definition = b.quotient
        ORDER BY q.id) AS quotient
FROM run_name n JOIN bound b USING (run_id)
ORDER BY n.id, b.side, b.depth, b.method;
