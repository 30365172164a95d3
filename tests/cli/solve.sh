# pyramid-solve: answers, where they come from, and input as people write it.

test_the_example_needs_no_database() {
    printf '%s\n%s\n' "$EXAMPLE" "$SHIFT" >instance
    same "$(pyramid-solve <instance)" 'u*W'
    same "$(pyramid-solve instance --verbose 2>err)" 'u*W'
    grep -q 'meeting in the middle' err
    refuses 3 'no table is stored' pyramid-solve instance --stored-only
    refuses 3 'no solution of at most 2 moves' pyramid-solve instance --max-depth 2
    [[ ! -e pyramid.db ]]
}

test_a_solved_position_gives_an_empty_line() {
    echo "$(tr abcd cbad <<<"$SOLVED") $SHIFT" | pyramid-solve >out
    echo | cmp - out
}

test_answers_from_the_table_and_beyond_it() {
    enumerate --repaint shift --max-depth 5
    same "$(pyramid-solve --repaint shift --state "$EXAMPLE" --stored-only --verbose 2>err)" 'u*W'
    grep -q 'from the stored table of run shift' err
    local far=(--repaint shift --scramble "(xu*Wv*U)'") answer
    answer=$(pyramid-solve "${far[@]}" --verbose 2>err)
    grep -q 'searched 2 out to the stored table' err
    same "$answer" "$(pyramid-solve "${far[@]}" --db none)"
    pyramid-solve --repaint shift --scramble "(xu*Wv*U)' $answer" >rest
    echo | cmp - rest
    refuses 3 'beyond the stored table' pyramid-solve "${far[@]}" --stored-only
}

# The complete table proves each depth. The solver then gets part of it, or none.
test_searching_agrees_with_a_complete_table() {
    enumerate --repaint edge-shuffle --hardest 3 --samples 2
    enumerate --repaint edge-shuffle --max-depth 6 --engine sparse --db sparse.db --hardest 0
    enumerate --repaint edge-shuffle --max-depth 8 --engine dense --db dense.db --hardest 0
    sql 'SELECT input FROM instances' >batch
    local db
    for db in pyramid.db sparse.db dense.db none.db; do
        pyramid-solve --db $db --batch batch | cmp - <(sql 'SELECT solution FROM instances')
        pyramid-solve --db $db --batch batch --count | cmp - <(sql 'SELECT optimal_solutions FROM instances')
    done
}

test_all_lists_each_solution_once() {
    enumerate --repaint edge-flip
    local state count
    IFS='|' read -r state count < <(sql 'SELECT state, optimal_solutions FROM hardest LIMIT 1')
    pyramid-solve --repaint edge-flip --state "$state" --all >all
    same "$(sort -u all | grep -c '^.\{11\}$')" "$count"
    pyramid-solve --repaint edge-flip --state "$state" --all --db none | cmp - all
    pyramid-solve --repaint edge-flip --state "$state" --all --count --json >out
    same "$(sqlite3 :memory: "SELECT json_array_length(j, '$.solutions'), j ->> 'count', j ->> 'source'
                              FROM (SELECT CAST(readfile('out') AS TEXT) AS j)")" "$count|$count|table"
}

test_unsolvable_positions() {
    local flipped=aacaabccaccaaabbbcccabbbbbcddddddddd
    refuses 1 'with the re-paint identity' pyramid-solve --state $flipped
    refuses 1 'unsolvable' pyramid-solve --state $flipped --repaint tip-cross --max-depth 3
    refuses 1 'unsolvable' pyramid-solve --state "$EXAMPLE" --repaint orbit-shuffle
    refuses 1 'unsolvable' pyramid-solve --state "$(tr ab ba <<<"$SOLVED")" --goal fixed
    enumerate
    refuses 1 'unsolvable' pyramid-solve --state $flipped
    same "$(pyramid-solve --state $flipped --repaint edge-flip)" '*'
}

test_unsolvable_positions_of_tiny_groups() {
    refuses 1 unsolvable bounded pyramid-solve --moves x --scramble u
    refuses 1 unsolvable bounded pyramid-solve --puzzle 2x2x2 --moves U,D --scramble R
    refuses 1 unsolvable bounded pyramid-solve --puzzle 2x2x2 --moves U,D --metric quarter --scramble R
}

test_many_orders_of_the_same_moves_are_counted() {
    disjoint_swaps 10 >swaps.txt
    same "$(pyramid-solve --puzzle swaps.txt --scramble 'A B C D E F G H I J' --count)" 3628800
}

test_a_solution_may_be_very_long() {
    printf 'stickers 31\none-way P (%s)(%s)(%s)\n' "$(seq -s , 1 7)" "$(seq -s , 8 18)" "$(seq -s , 19 31)" >wheel.txt
    same "$(pyramid-solve --puzzle wheel.txt --scramble P --json | json .length)" $((7 * 11 * 13 - 1))
}

test_a_batch_is_answered_from_as_much_of_the_table_as_fits() {
    local engine memory
    for engine in dense sparse; do
        rm -f pyramid.db
        enumerate --repaint edge-flip --engine $engine --max-depth 9 --hardest 200
        sql 'SELECT input FROM instances' >batch
        sql 'SELECT solution FROM instances' >expected
        for memory in 10M 10500K 12M 100M; do
            pyramid-solve --batch batch --stored-only --memory $memory | cmp - expected
        done
    done
}

# The stacks of all these threads do not fit. The position is too deep to be solved in the time.
# The stacks of the threads take most of the address space. Which limit comes first is a race.
test_a_small_address_space_is_a_limit_and_no_proof() {
    local limited='ulimit -v 120000 && exec pyramid-solve "$@"'
    ASAN_OPTIONS='' bash -c "$limited" - --version >out 2>err || skip 'this build needs more address space'
    refuses 3 'pyramid-solve: ' bash -c "$limited" - --repaint scatter --scramble '(x*u)9v' --threads 16 --time-limit 2
    grep -q 'time limit\|out of memory' err
}

test_a_batch_keeps_its_lines_in_step() {
    printf '%s\n' "$EXAMPLE" "$SHIFT" "$EXAMPLE" '()' "$SOLVED" "$SHIFT" "$EXAMPLE" "$SHIFT" >batch
    refuses 1 'instance 2: unsolvable' pyramid-solve --batch batch
    printf '%s\n' 'u*W' unsolvable '' 'u*W' | cmp - out
    refuses 2 'batch, line 3: found' pyramid-solve batch
    echo abc >>batch
    refuses 2 'batch, line 9: the colouring has 3 stickers' pyramid-solve --batch batch
    [[ ! -s out ]]
}

test_a_time_limit_gives_the_proven_bound() {
    refuses 3 'any solution has at least' pyramid-solve --repaint scatter --memory 32M --time-limit 1.5 \
        --state abcdabcdabcdabcdabcdabcdabcdabcdabcd
    grep -q 'the time limit of 1.5 s' err
}

# A solution turns up within a second, and a proof in so little memory would take minutes.
test_a_stopped_search_shows_its_best_solution() {
    local query=(pyramid-solve --repaint scatter --memory 32M --time-limit 4 --state acdccdcbbcbabddacdabbaabdadadcccbdba)
    refuses 3 'any solution has at least' "${query[@]}"
    [[ ! -s out ]]
    sed -n 's/^the best solution so far has [0-9]* moves, and is not proven shortest: //p' err >answer
    { echo "${query[-1]}" && pyramid-group --repaint scatter --json | json .repaint.list; } >in
    is_goal "$(play_out in answer)"
    refuses 3 'not proven shortest' "${query[@]}" --json
    json .best_so_far.solution <out >answer
    is_goal "$(play_out in answer)"
    same "$(json .status <out) $(json .solution <out) $(json .best_so_far.shortest <out)" 'unknown  0'
    same "$(json .best_so_far.length <out)" "$(tr -d '\n' <answer | wc -c | xargs)"
    (($(json .lower_bound <out) <= 23 && $(json .best_so_far.length <out) >= 23))
}

# Version 0.1.0 gives these answers.
test_deep_positions_meet_on_orbits_with_or_without_a_run() {
    local query=(pyramid-solve --repaint scatter --scramble "(xU*vW*Xu*wv*Ux*Vw)'" --verbose)
    same "$("${query[@]}" 2>err)" 'xU*vW*Xu*wv*Ux*Vw'
    grep -q '^depth 17, by meeting in the middle on turn orbits' err
    enumerate --repaint scatter --max-depth 6 --hardest 0
    same "$("${query[@]}" --all --memory 24M --threads 3 2>err)" 'xU*vW*Xu*wv*Ux*Vw'
    grep -q 'on turn orbits' err
    same "$(PYRAMID_KERNEL=portable "${query[@]}" --depth 2>err)" 17
    refuses 3 'no solution of at most 16 moves' "${query[@]}" --max-depth 16
}

test_fast_solutions_are_short_and_do_not_depend_on_the_threads_or_the_batch() {
    pyramid-group --repaint shift --random 3 >batch
    pyramid-solve --repaint shift --fast --batch batch --threads 1 >answers 2>err
    same "$(grep -cx '.\{17,25\}' answers)" 3
    tail -n 1 batch | pyramid-solve --repaint shift --fast --threads 3 2>err | cmp - <(tail -n 1 answers)
}

test_a_fast_solution_in_stages_has_the_memory_of_the_orbits() {
    local query=(pyramid-solve --repaint tip-edge --fast --quotients off --state abaabcdccdcdacdbcdddbaddbabccbaaacbb)
    "${query[@]}" --verbose >expected 2>err
    grep -q 'found in stages' err
    "${query[@]}" --memory 250M 2>err | cmp - expected
}

test_input_as_people_write_it() {
    printf '%s\n%s\n' "$EXAMPLE" "$SHIFT" >plain
    sed $'s/$/\r/' plain >crlf
    tr '\n' '\r' <plain >cr
    { printf '\357\273\277' && cat crlf; } >mark
    { printf '\377\376' && iconv -t UTF-16LE crlf; } >powershell
    iconv -t UTF-16BE plain >big-endian
    printf '%s\n%s' "$EXAMPLE" "$SHIFT" >unended
    printf '\n\n%s  \n\n \n%s \n\n' "$EXAMPLE" "$SHIFT" >blanks
    tr ' ' '\t' <plain >tabs
    sed $'s/ /\302\240/g' plain >no-break
    tr ' ' '\240' <plain >latin-no-break
    tr a-d A-D <plain >capitals
    { fold -w 9 <<<"$EXAMPLE" | sed 's/.../& /g' && echo "$SHIFT"; } >split
    echo "$EXAMPLE $SHIFT" >one-line
    printf '%s\n[%s]\n' "$EXAMPLE" "${SHIFT// /, }" >brackets
    tr ' ' , <plain >commas
    tr ' ' '\n' <plain >column
    local file
    for file in *; do
        same "$file $(pyramid-solve <"$file")" "$file u*W"
    done
}

test_faults_are_named_with_file_and_line() {
    bad() { # message line line
        printf '%s\r\n%s\r\n' "$2" "$3" >in.txt
        refuses 2 "$1" pyramid-solve in.txt
    }
    bad 'in.txt, line 1: colour b appears 10 times, not 9' "b${EXAMPLE:1}" "$SHIFT"
    bad 'in.txt, line 2: 17 appears twice and 23 is missing' "$EXAMPLE" "${SHIFT/23/17}"
    bad 'in.txt, line 2: these run from 0 to 35; positions start at 1' "$EXAMPLE" "${SHIFT/36/0}"
    bad 'line 1: the colouring has 35 stickers, not 36' "${EXAMPLE:1}" "$SHIFT"
    bad 'line 1: the colouring has 37 stickers, not 36' "a$EXAMPLE" "$SHIFT"
    bad "line 1: 'e' is not a colour" "e${EXAMPLE:1}" "$SHIFT"
    bad 'line 2: the permutation has 35 numbers, not 36' "$EXAMPLE" "${SHIFT% 1}"
    bad "line 2: found 'x' after the instance" "$EXAMPLE" "$SHIFT x"
    bad 'the re-paint is missing' "$EXAMPLE" ''
    bad 'expected a colouring' "$SHIFT" "$EXAMPLE"
    bad 'in.txt is empty' '' ''
    refuses 2 'missing.txt: No such file' pyramid-solve missing.txt
    refuses 2 'not the one given with --repaint' pyramid-solve --repaint mirror <<<"$EXAMPLE $SHIFT"
    refuses 2 '/dev/zero: larger than the limit of 1 MiB' pyramid-solve /dev/zero
}

test_a_failed_write_is_an_error() {
    [[ -w /dev/full ]] || skip 'there is no /dev/full'
    refuses 4 'cannot write the output' sh -c 'pyramid-solve --scramble xu >/dev/full'
}

# ---- Pruning tables ----

# The hardest reference positions are in tests/long. This one has 25 moves, and its last 21 are quick.
test_pruning_tables_reach_a_deep_position_of_a_swap() {
    local state answer
    state=$(grep -F '(1,3)' "$ROOT/tests/data/swap-depths.tsv" | head -n 1 | cut -f 2)
    answer=$(pyramid-solve --repaint '(1,3)' --state "$state" --scramble 'V*X*' --verbose 2>err)
    same "${#answer}" 21
    grep -q 'guided by [0-9]* lookups' err
    is_goal "$(play_out <(echo "$state"; echo 3 2 1 {4..36}) <(echo "V*X*$answer"))"
}

test_quotients_change_no_answer() {
    local query=(pyramid-solve --puzzle 3x3x3 --scramble "R2 L2 U2 D2 F2 B2 U R F D' L B" --verbose)
    "${query[@]}" --all --count --json >auto 2>err
    grep -q 'guided by' err
    "${query[@]}" --all --count --json --quotients off 2>err | cmp - auto
    same "$(matches -c 'guided by' err)" 0
    refuses 2 'auto or off' "${query[@]}" --quotients on
}

test_a_beam_gives_a_fast_solution_of_a_swap() {
    local query=(pyramid-solve --repaint '(1,7)' --state "$(pyramid-group --repaint '(1,7)' --random 1)") answer
    answer=$("${query[@]}" --fast --verbose 2>err)
    grep -q 'by a beam' err
    ((${#answer} <= $("${query[@]}" --depth --quotients off) + 1))
    is_goal "$(play_out <(echo "${query[4]}"; echo 7 {2..6} 1 {8..36}) <(echo "$answer"))"
}

test_stored_quotients_are_ordinary_runs_that_the_solver_reads() {
    local rules=(--repaint '(1,7,22)') query run
    query=(pyramid-solve "${rules[@]}" --state "$(pyramid-group "${rules[@]}" --random 1 | head -n 1)" --count --json)
    enumerate "${rules[@]}" --max-depth 2 --name three
    pyramid-db quotients three --memory 100M --quiet >listed
    run=$(sed -n '1s/: .*//p' listed)
    grep -q "^$run: $(sql "SELECT classes || ' classes, mean depth .*, greatest ' || diameter FROM runs WHERE run = '$run'")$" listed
    pyramid-db quotients three --memory 100M --quiet | cmp - listed
    same "$(pyramid-db quotients three --memory 100M --quiet --json | json '[0].run')" "$run"
    pyramid-db verify --quiet >verified
    "${query[@]}" --db none.db --quotients off >expected
    "${query[@]}" 2>err | sed 's/"source.*"count"//' | cmp - <(sed 's/"source.*"count"//' expected)
    grep -q "reading run .* as a pruning table" err
    refuses 2 'no run' pyramid-db quotients absent
}

# Both runs tell one face from the others. The second has that face as its only goal, though moves
# take the position to goals where the same colour is on another.
test_a_users_run_guides_the_solver_only_if_it_has_every_goal() {
    local query=(pyramid-solve --repaint '(1,3)' --scramble "(X*W*vU*xvU*W*VxWx)'" --count)
    local one=(--repaint '(1,3)' --solved "$(tr cd b <<<"$SOLVED")" --engine dense --hardest 1)
    "${query[@]}" --quotients off --quiet >expected
    enumerate "${one[@]}" --name trap
    "${query[@]}" 2>err | cmp - expected
    same "$(matches -c 'reading run' err)" 0
    enumerate "${one[@]}" --goal rotations --name mine
    "${query[@]}" 2>err | cmp - expected
    grep -q 'reading run mine as a pruning table' err
}

# Its depths mod 3 do not show how far the one-way move goes, so its bounds are weaker.
test_a_users_run_with_a_one_way_move_guides_the_solver() {
    local query=(pyramid-solve --repaint '(1,3,5)' --scramble "(X*W*vU*xvU*W*VxW*x)'" --count)
    "${query[@]}" --quotients off --quiet >expected
    enumerate --repaint '(1,3,5)' --solved "$(tr cd b <<<"$SOLVED")" --goal rotations --engine dense --hardest 1 --name mine
    same "$(sql 'SELECT encoding FROM run')" matrix-mod3
    "${query[@]}" 2>err | cmp - expected
    grep -q 'reading run mine as a pruning table' err
}
