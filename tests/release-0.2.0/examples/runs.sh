# 1. Enumerate. Here the re-paint flips one edge, and there are 1,866,240 positions up to renaming the colours.
pyramid-enumerate --repaint edge-flip

# 2. Query, with a stock sqlite3. Then draw the solution of a hardest position.
sqlite3 pyramid.db "SELECT depth, classes FROM depth_distribution WHERE run = 'edge-flip'"
sqlite3 pyramid.db "SELECT input FROM hardest WHERE run = 'edge-flip' LIMIT 1" | pyramid-draw - --solution

# With our SQLite extension, every position is a row. At depth 9, how many have the last face solved?
pyramid-db shell "SELECT count(*) FROM pyramid_states('edge-flip', 9) WHERE trim(substr(state, 28), substr(state, 36)) = ''"

# 3. Generate tests for a judge. Without the last two options, you get 99 tests of up to 9 moves.
pyramid-judge gen --out suite --count 8 --max-depth 5
pyramid-enumerate --repaint edge-swap                   # to the end, with a distance table
pyramid-enumerate --repaint shift --max-depth 6         # the first layers only
pyramid-enumerate --repaint '(1,11)' --no-table --dry-run
pyramid-enumerate --repaint random:7 --from solved --max-depth 5 --name mine
cat > small.txt <<'END'
colours mark a a a   dot b b
move A (1,2)(3,4)(5,6)
move B (6,7)
move F (2,3)
END
pyramid-enumerate --puzzle small.txt --engine dense --no-table
pyramid-enumerate --puzzle 3x3x3 --max-depth 5
sqlite3 pyramid.db "SELECT depth, classes, up_to_symmetry FROM depth_distribution WHERE run = '3x3x3'"
pyramid-enumerate --repaint identity
sqlite3 pyramid.db "SELECT symmetry_class, self_symmetries, count(*) FROM hardest WHERE run = 'identity' GROUP BY 1"
pyramid-group --repaint '(1,4)' --symmetries
pyramid-enumerate --repaint '(1,26)' --max-depth 6
pyramid-enumerate --repaint '(6,36)' --max-depth 6 --no-table
sqlite3 pyramid.db 'SELECT label, taken_from FROM runs WHERE taken_from NOT NULL'
pyramid-solve --repaint shift --state dcccaaddccbbcbbaaddbbabaacbaaccbdddd
pyramid-solve --repaint reverse --scramble '[xu, *]v' --verbose
pyramid-solve --scramble xuvwxuvw --count
pyramid-group --repaint scatter --random 1 | pyramid-solve --repaint scatter --fast
pyramid-solve --repaint scatter --scramble "(xU*vWu*w)'"
pyramid-group --repaint tip-swap
pyramid-group --repaint '(1,3)' --json
pyramid-group --repaint edge-flip --contains '(12,33)'    # exit 0 for a member, 1 otherwise
pyramid-group --repaint scatter --random 3 --seed 7       # uniformly random solvable positions
pyramid-group --repaint scatter --gap                     # input for GAP, which checks the counts
pyramid-enumerate --repaint tip-swap --max-depth 6
pyramid-db hunt tip-swap --samples 20
sqlite3 pyramid.db "SELECT state, at_least, at_most FROM depth_records WHERE run = 'tip-swap'"
pyramid-enumerate --repaint tip-twist --max-depth 8
pyramid-db estimate tip-twist --samples 50
sqlite3 pyramid.db 'SELECT depth, estimated_classes, low_classes, high_classes FROM depth_estimates'
pyramid-survey --family swaps --max-depth 4
sqlite3 pyramid.db 'SELECT group_order_exact, count(*), sum(members) FROM survey_results GROUP BY group_order'
pyramid-survey --family symmetries --max-depth 4 --finish 1e6 --dry-run
pyramid-survey --family random:6 --max-depth 4 --shard 1/2 --db one.db
pyramid-survey --family random:6 --max-depth 4 --shard 2/2 --db two.db
pyramid-db merge one.db two.db
pyramid-report --out report
pyramid-report --out two-swaps --run '(1,10)' --run tip-cross --title 'Two swaps'
pyramid-enumerate
pyramid-db shell "SELECT count(*) FROM pyramid_states('identity', 9)"
pyramid-db shell "SELECT pyramid_solve('identity', pyramid_apply('identity', 'solved', '[x, u]v'))"
pyramid-db shell "SELECT count(*) FROM pyramid_states('identity', 9)
  WHERE trim(substr(state, 1, 5) || substr(state, 12, 3), substr(state, 21, 1)) = ''
     OR trim(substr(state, 15, 3) || substr(state, 22, 5), substr(state, 6, 1)) = ''
     OR trim(substr(state, 7, 5) || substr(state, 18, 3), substr(state, 27, 1)) = ''
     OR trim(substr(state, 28, 8), substr(state, 36, 1)) = ''"
pyramid-db states identity --depth 11
sqlite3 pyramid.db 'SELECT label, diameter FROM runs WHERE complete ORDER BY reachable'
sqlite3 pyramid.db "SELECT * FROM about WHERE topic GLOB 'words*'"
sqlite3 pyramid.db 'SELECT name, question FROM questions'
pyramid-db list
pyramid-db verify
pyramid-db export hardest --run edge-flip --format json
pyramid-db export --run edge-flip --format latex
pyramid-db slim small.db
pyramid-db remove edge-flip
