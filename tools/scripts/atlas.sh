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

# The runs that are too large to complete. Each is counted to the depth in the second column, hunted until
# a position is proven to need the moves in the third, and bounded until none needs more than the fourth.
# A bound may raise the record too, and ends if the two meet, as they do at 36 for tip-edge.
# From (1,19) to (2,20), each swap is related to an earlier one, and takes that one's bounds.
BEYOND_REACH='
tip-edge 11 35 35
(1,9) 11 34 37
(1,14) 11 33 37
(1,15) 11 33 37
(1,17) 11 33 37
(1,18) 11 33 37
(1,20) 11 34 37
(1,4) 11 30 32
(1,8) 11 31 33
(1,16) 11 30 33
(1,25) 11 30 33
(1,19) 11 30 33
(2,3) 11 35 35
(2,9) 11 34 37
(2,14) 11 33 37
(2,15) 11 33 37
(2,17) 11 33 37
(2,18) 11 33 37
(2,20) 11 34 37
orbit-shuffle 10 20 30
reverse 10 23 172
shift 10 23 206
scatter 10 23 220
'
HUNT_SECONDS=3600
BOUND_SECONDS=36000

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

# The solver shares nothing with the enumeration, so this also checks each greatest depth.
solve_hardest_positions() {
    for run in $(sql 'SELECT DISTINCT label FROM hardest JOIN runs USING (run) WHERE solution IS NULL'); do
        pyramid-db solve --quiet "$run"
    done
}

has_rows() { # view run
    [ "$(pyramid-db export "$1" --run "$2" | wc -l)" -gt 1 ]
}

is_open() { # run
    [ "$(sql "SELECT count(*) FROM runs JOIN hardest USING (run) WHERE label = '$1' AND depth = diameter_at_least")" = 0 ]
}

# The entries of a swap take some gigabytes, and no later step needs them.
bound() { # run option...
    step pyramid-db bound "$@"
    find . -maxdepth 1 -name "$PYRAMID_DB-entries-*" -exec rm {} +
}

search_beyond_reach() {
    echo "$BEYOND_REACH" | grep . | while read -r run _ least most; do
        step pyramid-db hunt "$run" --max-depth $((least - 1)) --time-limit $HUNT_SECONDS
        ! is_open "$run" || step pyramid-db hunt "$run" --samples 1 --time-limit $HUNT_SECONDS
        bound "$run" --max-depth "$most" --time-limit $BOUND_SECONDS
        has_rows depth_estimates "$run" || step pyramid-db estimate "$run"
    done
}

# The smaller 3-cycles get some seconds of hunting and of covering, and the others the first bound from stages.
bound_the_rest() {
    unbounded='FROM runs WHERE diameter_at_most IS NULL AND alias_of IS NULL'
    sql "SELECT label, iif(classes < 5e11, 3, 30) $unbounded AND classes < 1e12" | while IFS='|' read -r run seconds; do
        step pyramid-db hunt "$run" --time-limit "$seconds"
        bound "$run" --time-limit 10
    done
    for run in $(sql "SELECT label $unbounded"); do
        bound "$run" --max-depth 1000000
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
    echo "  Then $(echo "$BEYOND_REACH" | grep -c .) hunts, bounds and estimates, which have no forecast." \
        'They take about twelve hours on two cores.'
    echo 'Ctrl-C stops the census, and the same command carries on.'
}

census() {
    cost
    step pyramid-survey $SWAPS
    quick_work
    other_enumerations
    solve_hardest_positions
    search_beyond_reach
    bound_the_rest
    find_worst_cases
    replace_results
    atlas
}

case $2 in
atlas) atlas ;;
atlas-cost) cost ;;
atlas-full) census ;;
esac
