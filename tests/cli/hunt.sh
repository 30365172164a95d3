# pyramid-db hunt, and the bounds on the greatest depth.

record() {
    sql 'SELECT run, state, at_least, at_most, solution FROM depth_records; SELECT diameter_at_least FROM runs'
}

test_a_hunt_finds_records_that_the_complete_table_confirms() {
    local state depth solution diameter
    enumerate --repaint edge-shuffle --db whole.db --hardest 0
    diameter=$(sqlite3 whole.db 'SELECT diameter FROM runs WHERE diameter_at_least = diameter')
    enumerate --repaint edge-shuffle --max-depth 4
    pyramid-db hunt edge-shuffle --samples 200 --json --quiet >out
    IFS='|' read -r state depth solution < <(sql 'SELECT state, depth, solution FROM hardest')
    same "$(json .state <out) $(json .at_least <out) $(json .exact <out) $(json .candidates <out)" "$state $depth 1 200"
    same "$(pyramid-solve --db whole.db --repaint edge-shuffle --state "$state" --stored-only)" "$solution"
    ((${#solution} == depth && depth >= diameter - 2 && depth <= diameter))
    same "$(record | xargs -0)" "$(printf 'edge-shuffle|%s\n%s\n' "$state|$depth|$depth|$solution" "$depth")"
    pyramid-group --repaint edge-shuffle | grep -qx "greatest depth  at least $depth"
    pyramid-report --out report --quiet
    grep -q "$state.* | $depth | <code>" report/README.md
    pyramid-db verify >verified
    refuses 2 'is complete' pyramid-db hunt edge-shuffle --db whole.db
}

test_a_hunt_carries_on_where_it_stopped() {
    enumerate --repaint edge-shuffle --max-depth 3
    cp pyramid.db halves.db
    pyramid-db hunt edge-shuffle --samples 60 --quiet >out
    pyramid-db hunt edge-shuffle --samples 30 --quiet --db halves.db >out
    pyramid-db hunt edge-shuffle --samples 30 --quiet --db halves.db >out
    grep -qx 'edge-shuffle: 30 candidates tried now, 60 in all' out
    same "$(PYRAMID_DB=halves.db record)" "$(record)"
    pyramid-db hunt edge-shuffle --samples 10 --seed 2 --quiet | grep -q '10 in all'
}

test_a_position_too_deep_to_solve_gives_a_bound_that_the_next_hunt_raises() {
    enumerate --repaint tip-edge --max-depth 2
    pyramid-db hunt '(1,3)' --max-depth 17 --quiet >out
    grep -q 'needs at least 18 moves$' out
    cp pyramid.db earlier.db
    pyramid-db hunt tip-edge --max-depth 18 --quiet >out
    same "$(sql 'SELECT at_least FROM depth_records')" 19
    same "$(sql 'SELECT diameter_at_least, (SELECT max(depth) FROM hardest) FROM runs')" '19|2'

    record >expected
    pyramid-db slim slim.db --quiet
    pyramid-db merge --db earlier.db slim.db --quiet
    PYRAMID_DB=earlier.db record | cmp - expected
    pyramid-db verify --db earlier.db >verified
    sql "UPDATE run_position SET at_most = 1, solution = 'x' WHERE role = 'open'"
    refuses 4 'fails when replayed' pyramid-db verify
    sqlite3 earlier.db 'UPDATE run_bound SET depth = 40'
    refuses 4 'counting bound' pyramid-db verify --db earlier.db
}

test_an_open_record_is_beaten_or_else_solved_by_a_later_hunt() {
    enumerate --repaint tip-twist --max-depth 3
    pyramid-db hunt tip-twist --max-depth 7 --quiet >out
    same "$(sql 'SELECT at_least FROM depth_records')" 8
    pyramid-db hunt tip-twist --samples 10 >out 2>err
    [[ $(<err) != *'from an earlier hunt'* ]]
    (($(sql 'SELECT at_least FROM depth_records') > 8))

    pyramid-db hunt tip-twist --max-depth 16 --quiet >out
    pyramid-db hunt tip-twist --samples 1 >out 2>err
    grep -q 'from an earlier hunt, needs' err
    same "$(sql "SELECT count(*) FROM depth_records WHERE at_least = at_most;
                 SELECT count(*) FROM run_position WHERE role = 'open' AND depth > 8" | xargs)" '1 0'
}

test_a_hunt_ends_at_its_time_limit_with_what_it_has() {
    enumerate --repaint scatter --max-depth 2
    pyramid-db hunt scatter --time-limit 0.5 --memory 64M --quiet >out
    grep -qx 'the greatest depth is at least 21' out
    pyramid-db verify >verified
    refuses 2 'list takes no --time-limit' pyramid-db list --time-limit 1
    refuses 2 'name the run' pyramid-db hunt
}

test_other_puzzles_and_forward_runs_can_be_hunted() {
    enumerate --puzzle pancake:8 --max-depth 2 --name pancakes
    enumerate --repaint edge-flip --from solved --max-depth 2 --name forward
    pyramid-db hunt pancakes --samples 400 --quiet | grep -qx 'the greatest depth is at least 9' # A058986
    pyramid-db hunt forward --samples 20 --quiet | grep -q 'needs 1[0-2] moves'
    pyramid-db verify >verified
}

test_the_bound_is_the_best_of_counting_and_the_layers() {
    enumerate --repaint scatter --max-depth 2
    enumerate --repaint edge-flip --max-depth 10 --no-table
    same "$(sql 'SELECT diameter_at_least FROM runs' | xargs)" '21 11'
    same "$(pyramid-group --repaint edge-flip --json | json .diameter_at_least)" 11
    pyramid-report --out report --quiet
    grep -q '\[scatter\].* 893,864,677,761,055,000 | ≥[^ 0-9]*21 |' report/README.md
    echo 'not a database' >pyramid.db
    pyramid-group --repaint scatter 2>err | grep -qx 'greatest depth  at least 21'
    grep -q 'takes no account of stored runs' err
}

# A symmetry carries tip-twist to (4,8,16), and none carries it to twist-and-flip.
test_a_hunt_starts_from_the_record_of_a_related_run() {
    local state at_least at_most solution repaint
    for repaint in tip-twist '(4,8,16)' twist-and-flip; do enumerate --repaint "$repaint" --max-depth 3; done
    pyramid-db hunt tip-twist --samples 10 --quiet >out
    pyramid-db hunt twist-and-flip --max-depth 3 >out 2>err
    same "$(matches -c 'takes its record' err)" 0
    pyramid-db hunt '(4,8,16)' --max-depth 3 >out 2>err
    grep -q '^run (4,8,16) takes its record from run tip-twist' err
    grep -q '^(4,8,16): 0 candidates' out
    IFS='|' read -r state at_least at_most solution < <(sql "SELECT state, at_least, at_most, solution
        FROM depth_records JOIN runs USING (run) WHERE label = '(4,8,16)'")
    same "$at_least $at_most ${#solution}" \
        "$(sql -separator ' ' "SELECT at_least, at_least, at_least FROM depth_records WHERE run = 'tip-twist'")"
    same "$(pyramid-solve --repaint '(4,8,16)' --state "$state" --depth)" "$at_least"
    pyramid-db verify >verified
}

# Ten samples are too few for random paths, and random positions miss the early layers.
test_layers_that_no_sample_hits_follow_the_trend() {
    local depth
    enumerate --repaint tip-twist --max-depth 5 --no-table
    pyramid-db estimate tip-twist --samples 10 --seed 2 --quiet >table
    for depth in 6 7; do
        same "$(sql "SELECT method, estimated_classes / $(reference_layers tip-twist any | cut -d ' ' -f $((depth + 1)))
                     BETWEEN 0.2 AND 5 FROM depth_estimates WHERE depth = $depth")" 'trend|1'
    done
}

test_a_damaged_bound_is_never_taken_as_proven() {
    local change
    enumerate --repaint tip-swap --max-depth 3
    pyramid-db hunt tip-swap --max-depth 9 --quiet >out
    mv pyramid.db good.db
    for change in "depth = depth + 32 WHERE role = 'open'" "depth = depth + 1 WHERE role = 'open'" \
        'solutions = solutions + 1 WHERE depth = 3'; do
        cp good.db pyramid.db
        sql "UPDATE run_position SET $change"
        refuses 4 tip-swap pyramid-db verify --all
        refuses 4 damaged pyramid-db merge pyramid.db --db merged.db
        refuses 4 damaged pyramid-db export runs
        refuses 4 damaged pyramid-db hunt tip-swap --samples 1
    done
}

test_a_bound_from_before_checksums_is_challenged() {
    gzip -dc "$ROOT/tests/release-0.2.0/format-6.db.gz" >pyramid.db
    sql 'UPDATE open_position SET at_least = at_least + 32, at_most = NULL, solution = NULL'
    refuses 4 'is said to need 42 moves' pyramid-db verify
    refuses 4 'is said to need 42 moves' pyramid-db merge pyramid.db --db merged.db
}
