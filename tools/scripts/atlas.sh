#!/bin/sh
# atlas.sh BIN GOAL: the fixed list of work behind reports/. docs/atlas.md explains it.
#
#   atlas       does the quick work in ./pyramid.db, holds it to the committed results, takes the
#               long work from them, and writes the atlas
#   atlas-cost  says what is left of the census, and what that will cost
#   atlas-full  does the whole census in ./pyramid-full.db, and replaces the committed results
#
# Every step passes over what is stored already, so the same command carries on after a stop.
set -euf
PATH=$1:$PATH
RESULTS=reports/census.db

SWAPS='--family swaps --max-depth 11 --finish 3.5e11'
THREE_CYCLES='--family 3-cycles --max-depth 7 --finish 1e10'

# The runs that are too large to complete. Each is counted to the depth in the second column, estimated
# as far as the third, and hunted until a position is proven to need the moves in the fourth. From (1,19)
# on, each swap is related to an earlier one, and takes that one's record.
BEYOND_REACH='
(1,3) 11 20 27
(1,9) 11 20 26
(1,14) 11 20 26
(1,15) 11 20 26
(1,17) 11 20 26
(1,18) 11 20 26
(1,20) 11 20 26
(1,4) 11 20 25
(1,8) 11 20 24
(1,16) 11 20 24
(1,25) 11 20 24
(1,19) 11 20 24
(2,3) 11 20 26
(2,9) 11 20 26
(2,14) 11 20 26
(2,15) 11 20 26
(2,17) 11 20 26
(2,18) 11 20 26
(2,20) 11 20 26
orbit-shuffle 10 24 20
reverse 10 24 23
shift 10 24 23
scatter 10 24 23
'
HUNT_SECONDS=1800

sql() {
    sqlite3 -readonly "$PYRAMID_DB" "$1"
}

step() {
    echo "$*" >&2
    "$@" </dev/null
    echo
}

quick_work() {
    for name in identity whole-turn mirror edge-flip edge-swap stack-exchange stack-swap \
        edge-shuffle tip-twist twist-and-flip stack-cross; do
        step pyramid-enumerate --quiet --repaint $name
    done
    step pyramid-enumerate --quiet --repaint shift --max-depth 9
    for name in tip-exchange tip-cross tip-edge orbit-shuffle reverse scatter; do
        step pyramid-enumerate --quiet --repaint $name --max-depth 9 --no-table --hardest 10
    done
    for metric in quarter forward half; do
        step pyramid-enumerate --quiet --puzzle quadrants --metric $metric
    done
    step pyramid-macro find --quiet --puzzle quadrants --limit 1000 >/dev/null
    step pyramid-macro find --quiet --limit 1000 >/dev/null
    step pyramid-survey --quiet --family swaps --max-depth 8 --finish 4e9
}

other_enumerations() {
    step pyramid-survey --quiet $THREE_CYCLES
    step pyramid-survey --quiet --family symmetries --finish 1e6
    for repaint in '(1,10)' tip-swap tip-exchange; do # the solver would be slower than a table
        step pyramid-enumerate --repaint $repaint --hardest 10
    done
    echo "$BEYOND_REACH" | grep . | while read -r run depth _; do
        step pyramid-enumerate --repaint "$run" --max-depth "$depth" --no-table --hardest 10
    done
}

unsolved_runs() { # condition
    sql "SELECT DISTINCT label FROM hardest JOIN runs USING (run) WHERE solution IS NULL AND $1"
}

# The solver shares nothing with the enumeration, so this also checks each greatest depth. In the
# largest runs a position takes minutes, so just one is solved.
solve_hardest_positions() {
    for run in $(unsolved_runs 'NOT (complete AND classes > 1e11)'); do
        pyramid-db solve --quiet "$run"
    done
    for run in $(unsolved_runs 'complete AND classes > 1e11'); do
        step pyramid-db solve "$run" --limit 1 --any
    done
}

is_estimated() { # run
    [ "$(pyramid-db export depth_estimates --run "$1" | wc -l)" -gt 1 ]
}

search_beyond_reach() {
    echo "$BEYOND_REACH" | grep . | while read -r run _ estimated moves; do
        step pyramid-db hunt "$run" --max-depth $((moves - 1)) --time-limit $HUNT_SECONDS
        is_estimated "$run" || step pyramid-db estimate "$run" --max-depth "$estimated"
    done
}

find_worst_cases() {
    [ "$(sql 'SELECT count(*) FROM worst_cases')" -gt 0 ] || step pyramid-judge worst
}

# Merging refuses two files whose runs disagree.
replace_results() {
    rm -f "$PYRAMID_DB.slim" "$PYRAMID_DB.both"
    pyramid-db slim "$PYRAMID_DB.slim"
    if [ -e $RESULTS ]; then
        pyramid-db merge --db "$PYRAMID_DB.both" $RESULTS "$PYRAMID_DB.slim"
        rm "$PYRAMID_DB.both"
    fi
    mv "$PYRAMID_DB.slim" $RESULTS
}

atlas() {
    export PYRAMID_DB=pyramid.db
    quick_work
    step pyramid-db merge $RESULTS
    rm -f reports/index.html # it is not committed, so it may be older than its checksum
    step pyramid-report --db $RESULTS --out reports
}

cost() {
    export PYRAMID_DB=pyramid-full.db
    echo 'The census, as forecast for this machine:'
    for family in "$SWAPS" "$THREE_CYCLES"; do
        forecast=$(pyramid-survey --quiet --dry-run $family)
        echo "  pyramid-survey $family"
        echo "$forecast" | sed -n 's/^in all: /    /p'
    done
    echo "  Then $(echo "$BEYOND_REACH" | grep -c .) hunts and estimates, which have no forecast." \
        "Each hunt stops after $HUNT_SECONDS seconds at most."
    echo 'Ctrl-C stops the census, and the same command carries on.'
}

census() {
    cost
    step pyramid-survey $SWAPS
    quick_work
    other_enumerations
    solve_hardest_positions
    search_beyond_reach
    find_worst_cases
    replace_results
    atlas
}

case $2 in
atlas) atlas ;;
atlas-cost) cost ;;
atlas-full) census ;;
esac
