# The suites that pyramid-judge chooses, and its worst cases.
. "$ROOT/tests/judge/helpers.sh"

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

# The checksum only shows that machines and compilers agree. It changes with any recipe.
test_a_seed_gives_the_same_bytes_on_every_machine() {
    small gen --out a --seed 5 --count 70 --max-depth 5
    same "$(cksum <a/made-by-pyramid.txt)" '4082693204 10282'
}

# Six random members of each family, as real programs, against the first tests of a suite.
test_a_few_aimed_tests_defeat_keys_and_bounds() {
    local family member
    pyramid-judge gen --out s --count 18 --json >said 2>err
    build_contestant
    set -f
    pyramid-judge stress s --quiet "${AMPLE[@]}" -- ./contestant balanced classes 'xuvwXUVW*' none >table
    for family in omit fold cap bound; do
        while read -r member; do
            refuses 1 'tests failed' pyramid-judge stress s --stop-early "${AMPLE[@]}" -- ./contestant $member
            grep -q ' WA ' out
        done < <(awk -v family=$family -v count=6 -v naming=classes -f "$ROOT/tests/judge/members.awk")
    done
    same "$(json .families[0].family <said) $(json .families[0].members <said)" 'key-omits 20'
    same "$(json .families[2].defeated <said)" "$(awk '$1 == "hash" { print $3 }' s/families.tsv)"
    # Eighteen tests cannot have every pair of moves, nor many collisions.
    awk '($1 == "hash" || $1 == "forbidden-pair") && $3 == $2 { exit 1 }' s/families.tsv
}

test_mistakes_that_a_fixed_repaint_hides_are_not_survivors() {
    pyramid-judge gen --out s --repaint edge-flip --max-depth 5 --count 2 >said 2>err
    grep -q 'no test defeats no_zero_moves' err
    grep -q 'made no difference' err
    # A swap is its own inverse, and is never used twice running.
    same "$(matches -cE 'reversible|wrong_way_round|backward_with_p|no_double_repaint|few_repaints' err s/defeats.tsv | xargs)" \
        'err:0 s/defeats.tsv:0'
    grep -q "of $(($(wc -l <s/defeats.tsv) - 1)) wrong solutions" said
}

test_a_hopeless_variant_is_warned_of_at_once() {
    enumerate --repaint scatter --max-depth 4
    timeout --foreground -s KILL 200 pyramid-judge gen --run scatter --max-depth 18 --out s >out 2>err &
    local pid=$!
    await $pid 'expect roughly' err
    kill -TERM $pid
    ends_with 3 $pid
    # Seven moves from the goal are 1.4e6 classes, and eight are 1.0e7, of 32 bytes each.
    head -n 1 err | grep -q '^warning: no contestant could .* at 18 moves.* --max-depth 15 '
    pyramid-judge gen --out s --max-depth 10 --count 1 >out 2>err
    same "$(matches -c warning err)" 0
}

test_each_subtask_has_its_own_tests() {
    small gen --out s --max-depth 5 --subtasks '1:10, 3:30,5 : 60' --count 70
    same "$(tail -n +2 s/subtasks.tsv | xargs)" '1 1 10 10 2 3 30 10 3 5 60 49'
    same "$(awk -F '\t' 'NR > 1 && $2 > most[$5] { most[$5] = $2 } END { print most[0], most[1], most[2], most[3] }' s/tests.tsv)" '3 1 3 5'
    same "$(awk -F '\t' '$2 == 0 { print $5 }' s/tests.tsv | uniq | xargs)" '1 2 3'
    same "$(cat s/*.in | paste - - | sort -u | wc -l)" 70
    local text cause
    while IFS='|' read -r text cause; do
        refuses 2 "$cause" pyramid-judge gen --out t --subtasks "$text"
    done <<<'|MOVES:POINTS
3|MOVES:POINTS
3:|MOVES:POINTS
3:20,|MOVES:POINTS
3:20;6:80|MOVES:POINTS
3:2.5|MOVES:POINTS
6:20,3:80|above the last
3:20,3:80|above the last
3:0|from 1 to
3:99999999999999999999999|from 1 to
31:100|at most 30'
    refuses 2 'last subtask' pyramid-judge gen --out t --subtasks 3:20,6:80 --max-depth 5
    refuses 2 'need a --count of 3' pyramid-judge gen --out t --subtasks 3:20,6:80 --count 2
    refuses 3 'past 14 moves' pyramid-judge gen --out t --subtasks 3:20,15:80
}

test_a_setters_tests_and_solutions_are_added() {
    mkdir -p mine/{more,wrong_answer}
    printf '\xef\xbb\xbf%s\r\n%s \r\n\r\n' "$EXAMPLE" "$SHIFT" >'mine/my test.in'
    printf 'says "hi" <b> & \xc3\xa9\tso: on\r\nsecond line\n' >'mine/my test.desc'
    printf '%s\n%s\n' "$SOLVED" "$SHIFT" | iconv -t UTF-16 >mine/more/solved.in
    cp 'mine/my test.in' mine/more/twice.in
    printf 'print("x")\r\n' >mine/wrong_answer/quick.py
    echo 'int main(void) { return 0; }' >mine/reference.c
    echo notes >mine/notes.txt
    mv mine/more/twice.in mine/twice.in
    pyramid-judge package --format polygon --out p --add mine --subtasks 1:40,4:60 --count 3 >said 2>err
    grep -q '^5 tests' said
    grep -q 'twice.in repeats' err
    grep -q 'notes.txt is neither' err
    grep -q 'reference.c is taken to be right' err
    same "$(grep -c -e $'-my_test\t3\t1\tsays "hi" <b> & é so: on\t2$' -e $'-solved\t0\t.*\t1$' p/tests.tsv)" 2
    same "$(cat p/tests/04 p/tests/04.a)" "$EXAMPLE"$'\n'"$SHIFT"$'\nu*W'
    cmp mine/wrong_answer/quick.py p/solutions/wrong_answer/quick.py
    cmp mine/reference.c p/solutions/accepted/reference_2.c
    same "$(/usr/bin/python3 -c "import xml.etree.ElementTree as E
print(E.parse('p/problem.xml').findall('.//test')[3].get('description') == 'says \"hi\" <b> & \u00e9 so: on')")" True
    small package --format kattis-2025 --out k --add mine
    grep -qxF 'description: "says \"hi\" <b> & \u00E9 so: on"' k/data/secret/*-my_test.yaml

    refuses 2 'my test.in: there is no solution of at most 2 moves' pyramid-judge gen --out s --add mine --max-depth 2
    refuses 2 "re-paint is not the problem's" pyramid-judge gen --out s --add mine --repaint mirror
    echo 'u*ww' >'mine/my test.ans'
    refuses 2 "not a shortest solution, as 'u*W' is" pyramid-judge gen --out s --add mine
    echo "$EXAMPLE" >mine/twice.in
    refuses 2 'the re-paint must follow' pyramid-judge gen --out s --add mine
    mkdir empty
    refuses 2 'holds no NAME.in' pyramid-judge gen --out s --add empty
    [[ ! -e s ]]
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
    pyramid-judge stress p --quiet --run-limit 60 -- /usr/bin/python3 p/submissions/accepted/reference.py >table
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

test_a_description_from_windows_is_text_in_yaml() {
    mkdir mine
    echo "$EXAMPLE $SHIFT" >mine/own.in
    printf 'the setter\x92s \x85 \x7f test\n' >mine/own.desc
    small package --format kattis-2025 --out k --add mine
    same "$(/usr/bin/python3 -c 'import sys, yaml
print(ascii(yaml.safe_load(open(sys.argv[1], "rb"))["description"]))' k/data/secret/*-own.yaml)" \
        "'the setter\\u2019s \\u2026 \\x7f test'"
}
