# pyramid-judge, and the programs that it writes, driven as each judge drives them.

small() { # command option...
    pyramid-judge "$1" --quiet --count 6 --max-depth 4 "${@:2}" >/dev/null 2>&1
}

status_of() { # command...
    local status=0
    "$@" >out 2>err || status=$?
    echo "$status"
}

test_a_few_tests_at_the_contests_bound_defeat_the_slow_solutions() {
    pyramid-judge gen --out s --count 4 --quiet >said 2>err
    local input
    for input in s/*.in; do is_goal "$(play_out "$input" "${input%.in}.ans")"; done
    same "$(awk '{ print length }' s/*.ans | tr -d '\n')" 3099
    same "$(grep -c '^plain_breadth.*-unique' s/defeats.tsv)" 1
    same "$(grep -c '^plain_deepening.*-only-repaints' s/defeats.tsv)" 1
}

test_a_suite_depends_only_on_its_seed() {
    small gen --out a --seed 5 --count 45
    PYRAMID_KERNEL=portable small gen --out b --seed 5 --count 45 --threads 1
    small gen --out c --seed 6 --count 45
    diff -r a b
    same "$(status_of diff -r a c)" 1
    same "$(ls a/*.in | wc -l) $(awk '{ print length }' a/*.ans | sort -n | tail -n 1)" '45 4'
    [[ ! -e pyramid.db ]]
}

test_a_given_repaint_is_in_every_test() {
    small gen --out a --repaint shift --count 12
    same "$(awk 'FNR == 2' a/*.in | sort -u)" "$SHIFT"
    refuses 3 'only 24 different' pyramid-judge gen --out b --repaint shift --max-depth 0 --count 25
}

test_a_stored_run_gives_a_harder_problem() {
    enumerate --repaint edge-flip
    pyramid-judge package --format plain --run edge-flip --count 6 --out p --quiet >/dev/null 2>&1
    local deepest=$(sql 'SELECT diameter FROM runs')
    grep -q "at most $deepest moves" p/statement/problem.html p/statement/problem.en.tex
    same "$(awk '{ print length }' p/tests/06.ans)" "$deepest"
    build p/validator.c validator
    build p/submissions/accepted/reference.c reference
    ./validator <p/tests/06.in
    pyramid-judge stress p --quiet -- ./reference >table
    refuses 3 'no solution of at most 9' pyramid-judge validate p/tests/06.in
    refuses 2 'no run named' pyramid-judge gen --run other --out q
}

test_worst_cases_are_ranked_stored_and_used() {
    pyramid-judge worst --max-depth 5 --random 50 --steps 50 --json >found
    same "$(sql "SELECT count(*), sum(score >= random_worst), sum(random_instances) FROM worst_cases")" '22|22|1100'
    same "$(sql "SELECT json_array_length(readfile('found'))")" 22
    # Every tree of depth 0 to 5, from the recurrence for paths that never repeat a face.
    same "$(sql "SELECT score, solution FROM worst_cases WHERE approach = 'deepening xuvwXUVW*'")" \
        "$(awk 'BEGIN { r = 1; for (d = 0; d <= 5; d++) { tree += t + r; all += tree; n = 6 * t + 8 * r; r += t; t = n }; print all }')|*****"
    sql 'SELECT score FROM worst_cases' >before
    pyramid-judge worst --max-depth 5 --random 1 --steps 0 --seed 9 >table
    paste before <(sql 'SELECT score FROM worst_cases') | awk '$2 < $1 { exit 1 }'
    pyramid-judge gen --max-depth 5 --out s >/dev/null 2>err
    grep -q 'using the worst cases' err
    grep -qxF "$(sql "SELECT repaint FROM worst_cases WHERE approach = 'breadth-first' LIMIT 1")" s/*.in
}

# Prints what a checker makes of an output, in the words of that judge.
verdict() { # dialect output answer checker...
    printf "$2" >o
    printf "$3" >a
    mkdir -p feedback
    case $1 in
    testlib) status_of "${@:4}" in o a ;;
    kattis | domjudge) status_of "${@:4}" in a feedback/ <o ;;
    boj) status_of "${@:4}" in a o 1234 ;;
    cms) echo "$(status_of "${@:4}" in a o)$(cat out)" ;;
    esac
}

check_dialect() { # dialect accepted wrong leftover fault checker...
    local output
    printf '%s\n%s\n' "$EXAMPLE" "$SHIFT" >in
    for output in 'u*W' 'u*W\n' '\xef\xbb\xbfu*W \t\r\n\r\n'; do
        same "$1 $(verdict "$1" "$output" 'u*W\n' "${@:6}")" "$1 $2"
    done
    for output in '' 'u*w' 'u*ww' 'u *W' 'u*W\0' '\xff\xfeu\0' '\xefu*W' '3'; do
        same "$1 $output $(verdict "$1" "$output" 'u*W\n' "${@:6}")" "$1 $output $3"
    done
    same "$(verdict "$1" 'u*W\nx' 'u*W' "${@:6}")" "$4"
    same "$(verdict "$1" 'u*W' 'u*ww' "${@:6}")" "$5"
    same "$(verdict "$1" 'u*' 'u*ww' "${@:6}")" "$3"
    same "$(verdict "$1" 'u*W' 'u*w' "${@:6}")" "$5"
    printf '%s\n%s\n' "$SOLVED" "$SHIFT" >in
    same "$(verdict "$1" '' '\n' "${@:6}") $(verdict "$1" '\n' '' "${@:6}")" "$2 $2"
    same "$(verdict "$1" xX '\n' "${@:6}")" "$3"
}

test_the_checker_speaks_each_dialect() {
    small package --format plain --out p
    local dialect codes
    while read -r dialect codes; do
        build p/checker.c checker "c++ -x c++ -D${dialect^^}"
        check_dialect "$dialect" $codes ./checker
        check_dialect "$dialect" $codes pyramid-judge check --dialect "$dialect"
    done <<<'testlib 0 1 2 3
        kattis 42 43 43 3
        domjudge 42 43 43 3
        cms 01.0 00.0 00.0 3
        boj 0 1 1 3'
    pyramid-judge check --testset tests in a a report -appes 2>err
    grep -q '^ok' err
    grep -q 'outcome = "accepted"' report
    refuses 3 'the dialect is' pyramid-judge check --dialect guess in a a
    refuses 3 'IN OUT ANS' pyramid-judge check in a
    for byte in x ' ' '\0'; do
        same "$(status_of pyramid-judge check --dialect kattis in a feedback/ < <(tr '\0' "$byte" </dev/zero))" 43
    done
    grep -q 'byte 1, which is 0x00' feedback/judgemessage.txt
}

test_the_validator_is_strict() {
    local text cause
    printf '%s\n%s\n' "$EXAMPLE" "$SHIFT" >in
    pyramid-judge validate --testset tests --group 1 <in
    same "$(status_of pyramid-judge validate --dialect=kattis in)" 42
    refuses 3 'no solution of at most 2' pyramid-judge validate --max-depth 2 in
    while IFS='|' read -r text cause; do
        printf "$text" >bad
        refuses 43 "$cause" pyramid-judge validate --dialect kattis bad
    done <<END
|end of the file
$EXAMPLE\n$SHIFT|end of the file
$EXAMPLE\r\n$SHIFT\r\n|carriage return
\xef\xbb\xbf$EXAMPLE\n$SHIFT\n|byte-order mark
$EXAMPLE\n$SHIFT \n|line 2, column 99
$EXAMPLE\n$SHIFT\n\n|line 3
$EXAMPLE\n0$SHIFT\n|a number from 1 to 36
$EXAMPLE\n${SHIFT/ /  }\n|column 3
$EXAMPLE\n${SHIFT/2/3}\n|repeats
$EXAMPLE\n${SHIFT/2/99999999999}\n|above 36
${EXAMPLE/d/a}\n$SHIFT\n|colour a appears 10 times
${EXAMPLE^^}\n$SHIFT\n|a letter from a to d
$EXAMPLE\n$(seq -s ' ' 36)\n|no solution of at most 9
END
}

test_each_package_works_by_its_judges_convention() {
    local format checker input
    for format in kattis kattis-2025 domjudge; do
        small package --format $format --out $format
        build "$(find $format -name checker.c)" checker
        build $format/input_validators/validator.c validator 'c++ -x c++'
        build $format/submissions/accepted/reference.c reference 'c++ -x c++'
        for input in $format/data/{sample,secret}/*.in; do
            same "$(status_of ./validator <"$input")" 42
            ./reference <"$input" >output
            same "$(status_of ./checker "$input" "${input%.in}.ans" ./ <output)" 42
        done
        same "$(grep -rl 'MISTAKE\|#include "' $format || true)" ''
    done
    grep -qx 'validation: custom' kattis/problem.yaml domjudge/problem.yaml
    grep -qx '  time_limit: 2' kattis-2025/problem.yaml
    ls kattis/problem_statement/{problem.en.tex,net.pdf,turn.pdf} kattis-2025/statement/problem.en.tex \
        kattis-2025/output_validator/checker.c domjudge/{problem.html,domjudge-problem.ini} >/dev/null
    same "$(grep -c '<polygon' domjudge/problem.html)" 72
}

test_a_folder_is_replaced_only_if_the_tool_made_it() {
    mkdir theirs
    echo mine >theirs/notes
    refuses 2 'did not make' pyramid-judge package --format plain --out theirs
    refuses 2 'not a folder' pyramid-judge gen --out theirs/notes
    same "$(ls theirs)" notes
    small package --format plain --out ours
    echo mine >ours/notes
    small gen --out ours --count 2
    same "$(ls ours/*.in | wc -l) $(cat ours/notes)" '2 mine'
    [[ ! -e ours/tests ]]
    echo x >>ours/01-sample.ans
    refuses 2 'has been edited' pyramid-judge gen --out ours
    refuses 2 '--format' pyramid-judge package --out new
    refuses 2 '--out' pyramid-judge gen
}

# An orphan keeps its number until init has reaped it.
was_killed() { # process
    local tries
    for ((tries = 0; tries < 200; tries++)); do
        kill -0 "$1" 2>/dev/null || return 0
        sleep 0.1
    done
    kill "$1"
    fail "process $1 was left running"
}

test_stress_stops_whatever_misbehaves() {
    small gen --out s --count 1
    local stress=(pyramid-judge stress s --time-limit 0.5 --memory-limit 64M --)
    refuses 1 'do not solve' "${stress[@]}" echo x
    grep -q 'answer   .\*.' err
    refuses 1 'status 7' "${stress[@]}" sh -c 'echo oops >&2; exit 7'
    grep -q 'stderr   oops' err
    refuses 1 'more than 1 MiB' "${stress[@]}" yes
    refuses 1 'used more than' pyramid-judge stress s --time-limit 20 --memory-limit 64M -- \
        awk 'BEGIN { for (;;) a[i++] = sprintf("%900d", i) }'
    refuses 1 'did not end' "${stress[@]}" sh -c 'sleep 99 & echo $! >one; setsid sleep 99 & echo $! >two; wait'
    was_killed "$(cat one)"
    was_killed "$(cat two)"
    "${stress[@]}" sh -c 'sleep 99 & echo $! >one; cat s/*.ans' >table 2>err
    was_killed "$(cat one)"
    refuses 2 'cannot run' "${stress[@]}" ./absent
    mkdir empty
    refuses 2 'no NAME.in' pyramid-judge stress empty -- true
}

test_stress_adds_random_instances() {
    pyramid-judge gen --out suite --count 2 --max-depth 3 --quiet >out
    TMPDIR=$PWD pyramid-judge stress suite --random 3 --time-limit 60 --memory-limit 4G -- pyramid-solve >table 2>err
    same "$(grep -c '^random-[123]  *AC' table)" 3
    same "$(ls -d pyramid-stress* 2>/dev/null || true)" ''
    refuses 1 '4 of 4 tests failed' pyramid-judge stress suite --random 2 -- echo xxxxxxxx
}
