  pyramid-enumerate --repaint edge-flip
  pyramid-enumerate --repaint shift --max-depth 7
  pyramid-enumerate --repaint '(1,11)' --no-table --dry-run
  pyramid-enumerate --repaint random:7 --from solved --max-depth 6 --name mine
  pyramid-solve < instance.txt
  pyramid-solve --repaint reverse --scramble 'xu*Wv' --verbose
  pyramid-solve --repaint edge-flip --state aacaabccaccaaabbbcccabbbbbcddddddddd --count
  pyramid-group --repaint scatter --random 1 | pyramid-solve --repaint scatter --fast
  sqlite3 pyramid.db 'select input from hardest' | pyramid-solve --batch
  pyramid-group --repaint tip-swap
  pyramid-group --repaint '(1,3)' --json
  pyramid-group --repaint edge-flip --contains '(12,33)'
  pyramid-group --repaint scatter --random 3 --seed 7
  pyramid-group --puzzle quadrants --gap
  pyramid-judge gen --seed 7 --count 10 --max-depth 6 --out suite
  pyramid-judge stress suite -- pyramid-solve
  pyramid-judge hack --time-limit 1 --max-depth 6 -- pyramid-solve
  pyramid-judge validate suite/01-sample.in
  pyramid-judge check suite/01-sample.in suite/01-sample.ans suite/01-sample.ans
  pyramid-judge worst --max-depth 5 --random 100 --steps 50
  pyramid-judge package --format kattis --count 8 --max-depth 5 --out magicpyramid
  pyramid-judge package --format cms --count 8 --subtasks 2:40,5:60 --zip --out task
  pyramid-macro show --puzzle quadrants '[a, d]'
  pyramid-macro find --puzzle quadrants --effect 3-cycle --keep 1,2,3
  pyramid-macro find --effect double-flip
  pyramid-macro prove --puzzle quadrants
  pyramid-macro explain --puzzle quadrants 987654321
  pyramid-play --puzzle quadrants
  printf 'xu*?' | pyramid-play --repaint shift
  pyramid-draw --repaint '(1,10)'
  pyramid-draw --scramble xu --format pdf > position.pdf
  pyramid-draw instance.txt --solution --format svg > solution.svg
  pyramid-draw --puzzle quadrants --steps '[a, d]'
  pyramid-survey --family swaps --max-depth 4
  pyramid-survey --family swaps --max-depth 4 --finish 4e9 --dry-run
  pyramid-survey --family random:6 --max-depth 5 --shard 1/2 --db half.db
  pyramid-report --out report
  pyramid-report --out flip --run edge-flip --title 'One edge flipped'
  pyramid-db list
  pyramid-db verify
  pyramid-db export hardest --run edge-flip --format json
  pyramid-db states edge-flip --depth 11
  pyramid-db shell "SELECT state FROM pyramid_states('edge-flip', 1)"
  pyramid-db slim small.db
  pyramid-db remove edge-flip
