-- The page of the atlas. atlas.sh lists its runs in the table `atlas`, with the depth at which each
-- partial one stops, so that the page is the same whatever else the database holds.
.mode list
.headers off

CREATE TEMP VIEW shown AS
SELECT a.place, a.last_depth, r.* FROM atlas a JOIN runs r USING (run);

.print '# The atlas'
.print
.print 'The Magic Pyramid under each named re-paint. `make atlas` writes this page from `pyramid.db`.'
.print 'Every figure is exact; [the puzzle](../docs/puzzle.md) defines the words. Depth is the'
.print 'distance to a goal, and a class is 24 colourings.'
.print
.print '| Re-paint | Order | Reachable | Goals | Classes | Greatest depth |'
.print '|---|--:|--:|--:|--:|--:|'
SELECT printf('| [%s](#%s) | %s | %s | %d | %s | %s |', run, run, group_order_exact, reachable_exact,
              goals, classes_exact, CASE WHEN last_depth IS NULL THEN diameter ELSE 'not reached' END)
FROM shown ORDER BY place;

SELECT line FROM (
    SELECT place, -1 AS depth,
           printf('%s## %s%s%s`%s`. %s%s%s| Depth | Classes | Colourings |%s|--:|--:|--:|',
                  char(10), run, char(10), char(10), repaint_cycles,
                  CASE WHEN last_depth IS NULL THEN 'Complete.'
                       ELSE printf('Partial: to depth %d only.', last_depth) END,
                  char(10), char(10), char(10)) AS line
    FROM shown
    UNION ALL
    SELECT place, depth, printf('| %d | %d | %s |', depth, d.classes, states_exact)
    FROM shown JOIN depth_distribution d USING (run)
    WHERE depth <= coalesce(last_depth, depth)
) ORDER BY place, depth;
