# Each command obeys an option or refuses it.

commands_of() { # tool
    "pyramid-$1" --help | sed -n '/^Options:/q; s/^  \([a-z][a-z]*\) .*/\1/p'
}

options_of() { # tool command
    "pyramid-$1" "$2" --help | sed -n 's/^  \(--[a-z-]*\).*/\1/p'
}

test_a_command_refuses_every_option_that_its_own_help_lacks() {
    local tool command option refused=0
    for tool in db judge macro; do
        for command in $(commands_of $tool); do
            same "$("pyramid-$tool" "$command" --help | sed -n '1s/^Usage: \([a-z-]* [a-z]*\).*/\1/p')" "pyramid-$tool $command"
            options_of $tool "$command" >"$tool.$command"
        done
        for command in $(commands_of $tool | matches -vx -e check -e validate); do
            for option in $(sort -u "$tool".* | matches -vxFf "$tool.$command"); do
                refuses 2 "$command takes no $option" "pyramid-$tool" "$command" "$option" 1
                refused=$((refused + 1))
            done
        done
    done
    ((refused > 100))
}

test_the_judge_refuses_what_it_would_not_obey() {
    refuses 2 'package takes no --time-limit' pyramid-judge package --out p --time-limit 1 --memory-limit 256M
    refuses 2 'gen takes no --format' pyramid-judge gen --out p --format nonsense
    refuses 2 'only with --random' pyramid-judge stress p --seed 2 -- true
    [[ ! -e p ]]
}

test_a_listing_obeys_its_greatest_depth() {
    enumerate --puzzle pancake:5 --name it
    same "$(pyramid-db states it --max-depth 2 | wc -l | xargs)" $((1 + 4 + 12))
    refuses 2 'states takes no --samples' pyramid-db states it --depth 3 --samples 10
    refuses 2 'from 10 to 100000000' pyramid-db verify --samples 9
    refuses 2 'from 10 to 100000000' pyramid-db --samples 9 estimate it
    refuses 2 'from 1 to 100000000' pyramid-db hunt it --samples 0
    refuses 2 'list takes no --format' pyramid-db list --format oeis
    pyramid-db --db pyramid.db list | grep -q '^it '
}

test_a_rule_that_would_have_no_effect_is_refused() {
    refuses 2 --repaint pyramid-solve --repaint shift --moves x,u --scramble xu
    refuses 2 --repaint pyramid-enumerate --repaint shift --moves x,u --max-depth 1
    refuses 2 --goal pyramid-enumerate --from solved --goal any --max-depth 1
    refuses 2 --samples pyramid-enumerate --no-table --samples 3 --max-depth 1
    refuses 2 --seed pyramid-group --seed 3
    same "$(pyramid-solve --repaint whole-turn --moves x,u --scramble '*x' --depth)" 1
}

test_a_stored_run_is_not_passed_off_as_one_with_other_positions() {
    local same=(--max-depth 3 --hardest 5 --samples 2 --seed 7) option
    enumerate "${same[@]}"
    enumerate "${same[@]}"
    enumerate --max-depth 3
    for option in --hardest --samples --seed; do
        refuses 2 "another $option chose" pyramid-enumerate "${same[@]}" $option 4
    done
}

test_the_pipeline_in_the_solvers_help_uses_the_rules_of_its_run() {
    enumerate --repaint edge-flip --metric forward --name edge-flip --max-depth 4 --hardest 9
    pyramid-solve --help | sed -n '/^  sqlite3/,/--batch/p' >pipeline
    bash -e -o pipefail pipeline | cmp - <(sql 'SELECT solution FROM hardest')
}

test_the_stored_solution_is_the_first_in_the_order_that_its_question_names() {
    local order state
    order=$(sed -n 's/.*is the first in the order \([a-zA-Z*]*\)\..*/\1/p' "$ROOT/sql/queries/repaint-use.sql")
    enumerate --repaint edge-flip --max-depth 8 --hardest 20
    for state in $(sql 'SELECT state FROM hardest'); do
        same "$(pyramid-solve --run edge-flip --state "$state" --all | tr "$order" 1-9 | sort | sed -n 1p | tr 1-9 "$order")" \
            "$(sql "SELECT solution FROM hardest WHERE state = '$state'")"
    done
}
