-- How large is each group, and how much of it can colours tell apart?
-- The stabiliser, order / reachable, is the number of its elements that change no colour.
-- It is rounded, since SQLite cannot divide such numbers exactly.
.headers on
.mode column
SELECT run, group_order_exact AS group_order, reachable_exact AS reachable, goals,
       printf('%.6g', 1.0 * runs.group_order / runs.reachable) AS stabiliser
FROM runs
WHERE alias_of IS NULL
ORDER BY runs.group_order DESC, run;
