# Forecasts, surveys that finish their small kinds, and solutions for runs without a table.

within() { # factor actual expected
    awk "BEGIN { exit !($2 <= $1 * $3 && $3 <= $1 * $2) }" || fail "$2 is not within $1 times of $3"
}

test_a_forecast_knows_the_size_of_a_table_better_than_the_bound() {
    local options=(--repaint tip-exchange --max-depth 9 --engine sparse --hardest 1 --samples 0)
    pyramid-enumerate "${options[@]}" --dry-run --json >plan
    [[ ! -e pyramid.db ]]
    enumerate "${options[@]}"
    within 1.5 "$(json .expected.table_bytes <plan)" "$(wc -c <pyramid.db)"
    (($(json .table_bytes <plan) > 2 * $(wc -c <pyramid.db)))
    (($(json .expected.memory_bytes <plan) <= $(json .memory_bytes <plan)))
}

test_a_forecast_has_time_memory_and_scratch() {
    pyramid-enumerate --repaint tip-swap --no-table --memory 64M --dry-run >plan
    grep -q '^expect  *about [0-9.]* \(s\|minutes\), .* of memory, .* of scratch files$' plan
    grep -q '^checkpoint up to .* MiB each' plan
    pyramid-enumerate --puzzle pancake:3 --dry-run --json >plan
    same "$(json .expected.scratch_bytes <plan)" 0
    refuses 3 'does not fit' pyramid-enumerate --repaint shift --dry-run
}

test_a_survey_finishes_the_kinds_that_are_small_enough() {
    printf '%s\n' mirror edge-flip shift >mine
    local survey=(pyramid-survey --family @mine --max-depth 2 --quiet)
    local depths='SELECT depth_searched FROM survey_results ORDER BY kind'
    "${survey[@]}" --finish 1866239 >table
    same "$(sql "$depths" | xargs)" '11 2 2'
    "${survey[@]}" --finish 1.86624e6 >table
    same "$(sql "$depths" | xargs)" '11 11 2'
    same "$(layers edge-flip)" "$(reference_layers edge-flip any)"
    refuses 2 'is not a count' "${survey[@]}" --finish 4e9x
}

test_a_survey_says_what_it_would_cost() {
    printf '%s\n' mirror edge-flip shift >mine
    local survey=(pyramid-survey --family @mine --max-depth 2 --quiet --finish 1e6)
    "${survey[@]}" --dry-run >plan
    [[ ! -e pyramid.db ]]
    grep -q '^1/3 .* 933120 classes, to the end: about .* of memory$' plan
    grep -q '^2/3 .* 1866240 classes, to depth 2: about' plan
    grep -q '^in all: 3 kinds, 1 to the end, 0 already stored: about' plan
    "${survey[@]}" --shard 1/2 >table
    "${survey[@]}" --dry-run --json >plan
    same "$(while read -r line; do json .stored <<<"$line"; done <plan | xargs)" '1 0 1'
}

test_the_cost_of_a_survey_leaves_out_the_kinds_that_it_would_take_from_others() {
    local survey=(pyramid-survey --family swaps --max-depth 2 --quiet --json)
    "${survey[@]}" --dry-run | grep -n '"taken_from_kind": *[0-9]' | cut -d : -f 1 >foreseen
    same "$(wc -l <foreseen)" 13
    same "$("${survey[@]}" --dry-run --table | grep -c '"taken_from_kind": *null')" 36
    "${survey[@]}" | grep -n '"taken_from": *"' | cut -d : -f 1 | cmp - foreseen
}

test_the_solver_gives_a_run_without_a_table_the_solutions_that_a_table_would() {
    local rules hardest='SELECT depth, state, solution, optimal_solutions FROM hardest ORDER BY state'
    for rules in '--repaint edge-flip' '--puzzle quadrants --from solved' '--repaint shift --max-depth 5'; do
        rm -f pyramid.db tabled.db
        enumerate $rules --name it --hardest 12 --db tabled.db
        enumerate $rules --name it --hardest 12 --no-table
        pyramid-db solve it --json >solved
        same "$(json .solved <solved)" "$(sql 'SELECT count(*) FROM hardest')"
        same "$(sql "$hardest")" "$(sqlite3 tabled.db "$hardest")"
        pyramid-db verify --quiet >checked
    done
    same "$(pyramid-db solve it)" 'it: 12 hardest positions at depth 5; 0 solved now, 12 before'
    refuses 2 'name the run' pyramid-db solve
    refuses 2 'no run named' pyramid-db solve other
}

test_solutions_from_the_solver_are_merged_and_verified() {
    enumerate --no-table --hardest 3
    cp pyramid.db solved.db
    pyramid-db solve identity --db solved.db >out
    pyramid-db merge solved.db --quiet
    same "$(sql 'SELECT count(*) FROM hardest WHERE length(solution) = 11')" 3
    sql "UPDATE run_position SET solution = solution || 'xX'"
    refuses 4 'does not have 11 moves' pyramid-db verify
}

test_a_few_positions_can_be_given_any_shortest_solution_and_be_counted_later() {
    local counts='SELECT count(solution), count(optimal_solutions), min(length(solution)) FROM hardest'
    enumerate --no-table --hardest 3
    pyramid-db solve identity --limit 2 --any >out
    same "$(pyramid-db solve identity --limit 2 --any)" 'identity: 3 hardest positions at depth 11; 0 solved now, 2 before'
    same "$(sql "$counts")" '2|0|11'
    pyramid-db verify >verified
    cp pyramid.db tabled.db
    enumerate --hardest 3 --db tabled.db
    pyramid-db verify --db tabled.db >verified
    pyramid-db solve identity >out
    same "$(sql 'SELECT * FROM hardest')" "$(sqlite3 tabled.db 'SELECT * FROM hardest')"
    refuses 2 'list takes no --any' pyramid-db list --any
}

test_the_solver_notices_a_position_at_the_wrong_depth() {
    local state
    enumerate --repaint shift --max-depth 2 --no-table --hardest 1 --db nearer.db
    enumerate --repaint shift --max-depth 4 --no-table --hardest 1 --db further.db
    for state in $(sqlite3 nearer.db 'SELECT state FROM hardest') $(sqlite3 further.db 'SELECT state FROM hardest'); do
        rm -f pyramid.db
        enumerate --repaint shift --max-depth 3 --no-table --hardest 1
        sql "UPDATE run_position SET state = '$state'"
        refuses 4 "$state is not at depth 3" pyramid-db solve shift
        same "$(sql 'SELECT count(solution) FROM run_position')" 0
    done
}
