-- The temporary tables that the other sections read. They are made from the public views alone, in
-- this order. sections.c describes the form of these files.

-- :make-chosen
-- The runs of --run. If there are none, every run is reported, and the surveys too.
CREATE TEMP TABLE chosen (run TEXT);

-- :choose
INSERT INTO chosen SELECT coalesce(alias_of, run) FROM runs WHERE run = ?1;

-- :make-layers
CREATE TEMP TABLE layers AS
SELECT run, depth, classes, up_to_symmetry, fraction FROM depth_distribution
WHERE run IN chosen OR NOT EXISTS (SELECT * FROM chosen);

-- :index-layers
CREATE INDEX temp.layers_by_run ON layers (run, depth);

-- :make-kinds
-- A small survey has every kind drawn. A large one has only its deepest complete kinds drawn.
CREATE TEMP TABLE kinds AS
SELECT *, listed <= 40 AS is_small, listed <= 40 OR (diameter NOT NULL AND place <= 40) AS is_drawn,
       'survey-' || iif(survey GLOB '*[^a-z0-9-]*' OR length(survey) > 40,
                        '_' || dense_rank() OVER (ORDER BY survey), survey) AS anchor
FROM (SELECT *, count(*) OVER (PARTITION BY survey) AS listed,
             row_number() OVER (PARTITION BY survey ORDER BY diameter DESC, kind) AS place
      FROM survey_results WHERE NOT EXISTS (SELECT * FROM chosen));

-- :make-own
-- A row for each run. A minor one is there only as a kind of a survey that is not drawn. The page
-- has its details, and the Markdown does not. `slug` is fit for an anchor or the name of a file.
CREATE TEMP TABLE own AS
WITH reported AS (
    SELECT *, puzzle = 'pyramid' AND source IS NULL AS is_pyramid,
           repaint_name NOT NULL OR run NOT IN (SELECT run FROM kinds) AS stands_alone,
           run IN (SELECT run FROM depth_estimates) AS is_estimated,
           iif(label = run, '-' || run, replace(replace(replace(label, '(', '_'), ')', ''), ',', '-')) AS spelt
    FROM runs WHERE alias_of IS NULL AND (run IN chosen OR NOT EXISTS (SELECT * FROM chosen)))
SELECT *,
       CASE WHEN is_pyramid AND NOT stands_alone AND run NOT IN (SELECT run FROM kinds WHERE is_drawn)
                 AND run NOT IN (SELECT run FROM depth_records) THEN 'minor'
            WHEN is_pyramid THEN 'pyramid'
            WHEN source IS NULL AND puzzle GLOB 'quadrants*' THEN 'quadrants'
            ELSE 'other' END AS chapter,
       is_pyramid AND goal = 'any' AND solved IS NULL AND omit IS NULL AND metric = 'quarter'
           AND moves = 'x,u,v,w,*' AND direction = 'backward' AS is_contest,
       'run' || iif(length(spelt) > 60 OR spelt GLOB '*[^a-z0-9_-]*' OR count(*) OVER (PARTITION BY spelt) > 1,
                    row_number() OVER (ORDER BY run), spelt) AS slug,
       CASE WHEN diameter_at_most IS NULL THEN '≥' || char(160) || diameter_at_least
            WHEN diameter_at_most = diameter_at_least THEN diameter_at_least
            ELSE diameter_at_least || char(160) || 'to' || char(160) || diameter_at_most END AS greatest,
       (SELECT classes FROM layers WHERE run = r.run AND depth = r.depth_searched) AS last_layer,
       (SELECT group_concat(classes) FROM layers WHERE run = r.run) AS all_layers,
       (SELECT printf('%.2f', sum(depth * fraction)) FROM layers WHERE run = r.run AND r.complete
        HAVING count(fraction) > 0) AS mean
FROM reported r;

-- :make-shown
-- Runs with equal layers are shown once, under their leader. Only the first 1,000 minor leaders can
-- be opened, so that the page of a vast survey still loads. `link` is a cell of the kind `run`.
CREATE TEMP TABLE shown AS
WITH led AS (
    SELECT *, first_value(run) OVER equal AS leader, first_value(slug) OVER equal AS leader_slug,
           first_value(chapter) OVER equal AS leader_chapter, count(*) OVER equal AS sharers
    FROM own
    WINDOW equal AS (PARTITION BY puzzle, source, direction, complete, classes_exact, solvable_exact,
                                  diameter_at_least, diameter_at_most, all_layers
                     ORDER BY chapter = 'minor', NOT is_estimated, repaint_name IS NULL, taken_from NOT NULL,
                              length(repaint_cycles), length(label), label
                     ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)),
placed AS (
    SELECT *, leader_chapter <> 'minor' OR
              dense_rank() OVER (PARTITION BY leader_chapter ORDER BY leader) <= 1000 AS opens
    FROM led)
SELECT *, iif(opens, leader_slug, '') || char(9) || label AS link,
       iif(opens, leader_slug, '') || char(9) || repaint_cycles AS cycles_link
FROM placed;

-- :index-shown
CREATE INDEX temp.shown_by_run ON shown (run);

-- :make-positions
-- The deepest positions that are known: a run's records, or else its hardest.
CREATE TEMP TABLE positions AS
WITH deepest AS (
    SELECT run, state, at_least, at_most, solution,
           (SELECT optimal_solutions_exact FROM hardest WHERE (run, state) = (d.run, d.state)) AS solutions
    FROM depth_records d
    UNION ALL
    SELECT run, state, depth, depth, solution, optimal_solutions_exact FROM hardest
    WHERE run NOT IN (SELECT run FROM depth_records))
SELECT d.*, s.leader, row_number() OVER (PARTITION BY run ORDER BY solution IS NULL, at_most, state) AS place,
       CASE WHEN at_most IS NULL THEN at_least || ' or more' WHEN at_most > at_least THEN at_least || ' to ' || at_most
            ELSE at_least END AS needs
FROM deepest d JOIN shown s USING (run);

-- :index-positions
CREATE INDEX temp.positions_by_leader ON positions (leader, place);
