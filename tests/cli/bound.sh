# pyramid-db bound, the bounds that quotients give, and the view diameter_bounds.

range() { # run
    sql "SELECT diameter_at_least, diameter_at_most FROM runs WHERE label = '$1'"
}

bound_by() { # run method
    sql "SELECT bound FROM diameter_bounds JOIN runs USING (run) WHERE label = '$1' AND method = '$2'"
}

greatest_reference_depth() { # repaint goal
    echo $(($(reference_layers "$1" "$2" | wc -w) - 1))
}

test_the_bounds_meet_at_the_depth_of_the_reference_layers() {
    local truth state
    truth=$(greatest_reference_depth edge-flip fixed)
    enumerate --repaint edge-flip --goal fixed --max-depth 2 --name it
    same "$(sql 'SELECT diameter_at_most IS NULL FROM runs')" 1
    pyramid-db bound it --json --quiet >out
    same "$(json .diameter_at_least <out) $(json .diameter_at_most <out) $(json .orbits <out)" "$truth $truth 2"
    (($(json .handed_over <out) > 0 && $(json .replayed <out) >= 200))
    same "$(range it) $(bound_by it orbits) $(sql 'SELECT diameter IS NULL FROM runs')" "$truth|$truth $truth 1"
    state=$(sql "SELECT state FROM diameter_bounds WHERE method = 'record'")
    same "$(pyramid-solve --repaint edge-flip --goal fixed --state "$state" --depth --db none)" "$truth"
    pyramid-group --run it | grep -qx "greatest depth  at least $truth and at most $truth"
    same "$(ls -d pyramid.db*)" pyramid.db
    pyramid-db hunt it --quiet | grep -q '^it: 0 candidates'
    pyramid-db verify >verified
}

# With little memory there are no wide lists, so the solver has to give the entries.
test_the_bounds_meet_with_the_least_effort() {
    enumerate --repaint edge-flip --max-depth 2
    pyramid-db bound edge-flip --memory 90M --quiet >out
    same "$(range edge-flip)" "$(greatest_reference_depth edge-flip any)|$(greatest_reference_depth edge-flip any)"
}

test_one_way_repaints_and_forward_runs_are_bounded_as_their_complete_runs_say() {
    local rules truth
    for rules in '(3,12,17)' '(3,14,9,20) --from solved'; do
        rm -f pyramid.db whole.db
        enumerate --repaint $rules --db whole.db --no-table --hardest 0
        truth=$(sqlite3 whole.db 'SELECT diameter FROM runs WHERE diameter_at_most = diameter')
        enumerate --repaint $rules --max-depth 2 --name it
        pyramid-db bound it --max-depth $((truth + 1)) --quiet >out
        (($(bound_by it orbits) - truth <= 1 && $(bound_by it orbits) >= truth))
        (($(sql 'SELECT diameter_at_least FROM runs') <= truth))
    done
}

# The swap (1,7) needs 23 moves, by the census.
test_the_work_is_saved_and_carried_on() {
    local file
    enumerate --repaint tip-cross --max-depth 2
    pyramid-db bound tip-cross --max-depth 29 --quiet >out
    grep -q '^tip-cross: 93360 turn orbits have all 344881152000 classes' out
    grep -q '^open at 28: [0-9]* orbits' out
    file=$(ls pyramid.db-entries-*)
    pyramid-db bound tip-cross --max-depth 28 >out 2>err
    same "$(sed -n 's/.*covered within \([0-9]*\) moves.*/\1/p' err | xargs)" '29 28'
    refuses 3 'more memory' pyramid-db bound tip-cross --memory 40M

    pyramid-db bound tip-cross >out 2>err &
    await $! 'covered within' err
    refuses 3 'another process' pyramid-db bound tip-cross --quiet
    kill -INT $!
    ends_with 3 $!
    (($(bound_by tip-cross orbits) >= 23))

    flip_byte "$file" 100000
    refuses 4 'delete it to start again' pyramid-db bound tip-cross
    pyramid-db remove tip-cross --quiet
    same "$(ls -d pyramid.db*)" pyramid.db
}

test_stages_bound_every_other_run() {
    enumerate --puzzle pancake:8 --max-depth 1 --name pancakes
    pyramid-db bound pancakes --quiet | grep -q 'and at most 9$' # A058986, since one stage has them all
    enumerate --puzzle 2x2x2 --goal rotations --max-depth 1 --name cube
    enumerate --puzzle lx:20 --max-depth 1 --name lx
    enumerate --repaint '(1,3,8)' --max-depth 1
    pyramid-db bound cube --max-depth 30 --quiet >out
    pyramid-db bound lx --max-depth 5000 --quiet >out
    pyramid-db bound '(1,3,8)' --max-depth 5000 --quiet >out
    (($(bound_by cube stages) >= 11 && $(bound_by cube stages) <= 30)) # A079761
    (($(bound_by lx stages) > 190 && $(bound_by '(1,3,8)' stages) > 21))
    pyramid-db verify >verified
}

test_orbits_that_do_not_fit_give_way_to_stages() {
    enumerate --repaint tip-edge --max-depth 1
    pyramid-db bound tip-edge --memory 30M >out 2>err
    grep -q 'about 1.3e+08 turn orbits would take .* so the bound comes from stages' err
    (($(bound_by tip-edge stages) >= 34)) # tests/data/swap-depths.tsv
}

test_a_complete_run_needs_no_work_and_others_are_refused() {
    enumerate --puzzle pancake:5 --name small
    pyramid-db bound small | grep -qx 'the greatest depth is at least 5 and at most 5'
    same "$(sql "SELECT side, bound, state NOT NULL FROM diameter_bounds WHERE method = 'layers'" | xargs)" 'lower|5|1 upper|5|0'
    refuses 2 'no run named' pyramid-db bound other
    refuses 2 'name the run' pyramid-db bound
    enumerate --repaint scatter --max-depth 1
    refuses 3 'no upper bound was proven' pyramid-db bound scatter --time-limit 0.001
}

# A symmetry carries tip-twist to (4,8,16).
test_upper_bounds_are_shared_by_symmetry_merged_and_checked() {
    enumerate --repaint tip-twist --max-depth 2
    cp pyramid.db other.db
    enumerate --repaint '(4,8,16)' --max-depth 2
    pyramid-db bound tip-twist --max-depth 22 --quiet >out
    pyramid-db bound '(4,8,16)' --max-depth 22 >out 2>err
    grep -q '^run (4,8,16) takes its upper bound from run tip-twist' err
    same "$(bound_by '(4,8,16)' orbits)" "$(bound_by tip-twist orbits)"
    pyramid-report --quiet
    grep -q "Its greatest depth is at least [0-9]* and at most $(bound_by tip-twist orbits)\." report/README.md

    pyramid-db slim slim.db --quiet
    pyramid-db merge --db other.db slim.db --quiet
    same "$(PYRAMID_DB=other.db range tip-twist)" "$(range tip-twist)"
    sql "UPDATE run_bound SET depth = depth - 1 WHERE method = 'orbits'"
    refuses 4 checksum pyramid-db verify
    refuses 4 damaged pyramid-db merge pyramid.db --db other.db
    sql "UPDATE run_bound SET depth = 3 WHERE method = 'orbits'"
    refuses 4 'upper bound is below a lower one' pyramid-db verify
}

check_quotient() { # run quotient rules...
    local depth state
    depth=$(sql "SELECT diameter FROM runs WHERE run = '$2'")
    same "$(sql "SELECT bound, quotient, diameter_at_least FROM diameter_bounds JOIN runs USING (run)
                 WHERE run = '$1' AND method = 'quotient'")" "$depth|$2|$depth"
    state=$(sql "SELECT state FROM diameter_bounds WHERE run = '$1' AND method = 'quotient'")
    (($(pyramid-solve "${@:3}" --state "$state" --depth --db none) >= depth))
    pyramid-db verify >verified
}

test_a_complete_quotient_raises_the_lower_bound_at_once() {
    enumerate --puzzle lx:9 --max-depth 2 --name whole
    cp pyramid.db partial.db
    enumerate --puzzle lx:9 --solved 111456789 --name coarse --no-table
    check_quotient whole coarse --puzzle lx:9

    rm pyramid.db
    enumerate --puzzle lx:9 --solved 111456789 --name coarse
    pyramid-db merge partial.db --quiet
    check_quotient whole coarse --puzzle lx:9

    rm pyramid.db
    enumerate --repaint tip-swap --omit edge --name corners
    enumerate --repaint tip-swap --max-depth 2
    check_quotient tip-swap corners --repaint tip-swap
}

# The run with one goal is deeper than the puzzle itself.
test_a_run_that_lacks_a_goal_is_no_quotient() {
    enumerate --max-depth 2
    enumerate --goal fixed --name fixed --no-table
    same "$(sql "SELECT count(*) FROM diameter_bounds WHERE method = 'quotient'")" 0
}

test_sequences_are_counted_up_to_the_order_of_all_commuting_moves() {
    pyramid-group --puzzle "$ROOT/tests/data/cases/commuting-bound/p.txt" | grep -qx 'greatest depth  at least 34'
}
