# Whatever goes wrong, the outcome is the right tables or a clear error, and the same command mends it.

SPARSE=(--repaint shift --max-depth 7 --hardest 5 --samples 1 --memory 13M --threads 2)
DENSE=(--repaint edge-flip --engine dense --hardest 5 --samples 1 --memory 14500K --threads 1)

survive() { # VARIABLE how-many status option...
    local variable=$1 count=$2 wanted=$3 point status failures=0
    shift 3
    rm -f pyramid.db*
    faulty enumerate "$@" >out 2>totals
    results >expected
    for point in $(points "$(sed -n "s/^${variable#*_} //p" totals)" "$count"); do
        rm -f pyramid.db*
        status=0
        (export "$variable=$point" && faulty enumerate "$@") >out 2>err || status=$?
        ((status == 0)) || { ((status == wanted)) && grep -q FIRED err; } ||
            fail "$variable=$point: exit $status: $(cat err)"
        ((status == 0 || status == 137)) || grep -q '^pyramid-enumerate: .*\(memory\|space\|full\)' err ||
            fail "$variable=$point: $(cat err)"
        failures=$((failures + (status != 0)))
        [[ ! -s pyramid.db ]] || pyramid-db verify --samples 10 >out
        enumerate "$@" --threads 3 --memory 100M
        results | cmp - expected
        same "$(ls | matches -c scratch)" 0
    done
    ((failures > 0))
}

scratch_writes() { # option...
    rm -f pyramid.db*
    faulty enumerate "$@" 2>&1 >out | sed -n 's/^SCRATCH //p'
}

test_both_runs_spill_to_scratch_files() {
    (($(scratch_writes "${SPARSE[@]}") > 100))
    (($(scratch_writes "${DENSE[@]}") > 100))
    same "$(scratch_writes "${SPARSE[@]}" --memory 1G)" 0
    same "$(scratch_writes "${DENSE[@]}" --memory 1G)" 0
}

test_a_run_that_is_killed_carries_on() {
    survive KILL_WRITE 5 137 "${SPARSE[@]}"
    survive KILL_WRITE 3 137 "${DENSE[@]}"
}

test_any_write_may_fail() {
    survive FAIL_WRITE 5 4 "${SPARSE[@]}"
    survive FAIL_WRITE 3 4 "${DENSE[@]}"
}

test_any_allocation_may_fail() {
    survive FAIL_ALLOCATION 8 3 "${SPARSE[@]}"
    survive FAIL_ALLOCATION 4 3 "${DENSE[@]}"
}

test_threads_that_cannot_start_are_done_without() {
    local scramble=(--repaint reverse --goal fixed --scramble 'xU*vW*Xu*wv*Ux' --threads 4)
    faulty solve "${scramble[@]}" >expected 2>totals
    NO_THREADS=1 faulty solve "${scramble[@]}" >out 2>err
    grep -q FIRED err
    cmp out expected
}

# Each allocation in turn fails, and the tool either says so or gives its usual output.
fail_every_allocation() { # tool option...
    local point total status
    export STILL_CLOCK=1
    faulty "$@" >expected 2>totals
    total=$(sed -n 's/^ALLOCATION //p' totals)
    for ((point = 1; point <= total; point += 1 + total / ${MOST_POINTS:-1000000})); do
        [[ $1 != enumerate ]] || rm -f pyramid.db*
        status=0
        FAIL_ALLOCATION=$point faulty "$@" >out 2>err || status=$?
        grep -q FIRED err || fail "allocation $point of $* was never made"
        if ((status == 0)); then
            cmp out expected
        elif ((status != 3)) || ! grep -q "^pyramid-$1: .*memory" err; then
            fail "allocation $point of $*: exit $status: $(cat err)"
        fi
    done
}

SMALLEST=(--threads 1 --hardest 1 --samples 1 --max-depth 2)

test_every_allocation_of_a_sparse_run_may_fail() {
    fail_every_allocation enumerate --puzzle "$ROOT/tests/release/puzzles/one-way.txt" --engine sparse "${SMALLEST[@]}"
}

test_every_allocation_of_a_dense_run_may_fail() {
    fail_every_allocation enumerate --puzzle pancake:5 --engine dense --json "${SMALLEST[@]}"
}

test_an_allocation_of_a_guided_search_may_fail() {
    MOST_POINTS=$((25 * ${TEST_EFFORT:-1})) fail_every_allocation solve --repaint '(1,7)' --count --threads 1 \
        --state "$(pyramid-group --repaint '(1,7)' --random 1)"
}

test_every_allocation_of_a_reader_may_fail() {
    enumerate --puzzle pancake:5 --engine sparse "${SMALLEST[@]}"
    fail_every_allocation solve --puzzle pancake:5 --scramble 'R5 R3 R4 R2' --all --threads 1
    fail_every_allocation db verify --samples 10 --threads 1
}

solve_without_memory() { # how-many answer option...
    local point status query=(solve --threads 1 "${@:3}")
    faulty "${query[@]}" >out 2>totals
    for point in $(points "$(sed -n 's/^ALLOCATION //p' totals)" "$1"); do
        status=0
        FAIL_ALLOCATION=$point faulty "${query[@]}" >out 2>err || status=$?
        grep -q FIRED err
        [[ "$status $(cat out)" == "0 $2" ]] || { ((status == 3)) && grep -q '^pyramid-solve: .*memory' err; } ||
            fail "$point: exit $status: $(cat err)"
    done
}

test_a_solver_without_memory_says_so() {
    solve_without_memory 40 'u*W' --repaint shift --state "$EXAMPLE" --all
}

test_a_search_on_orbits_without_memory_says_so() {
    solve_without_memory 12 'xU*vW*Xu*wv*Ux*V' --repaint scatter --scramble "(xU*vW*Xu*wv*Ux*V)'" --all --memory 20M
}

test_a_merge_that_is_killed_can_be_repeated() {
    local point status
    enumerate --repaint shift --max-depth 5 --hardest 5 --db other.db
    faulty db merge other.db 2>totals
    results >expected
    for point in $(points "$(sed -n 's/^WRITE //p' totals)" 6); do
        rm -f pyramid.db*
        status=0
        (KILL_WRITE=$point faulty db merge other.db) 2>err || status=$?
        same $status 137
        pyramid-db merge other.db --quiet
        results | cmp - expected
    done
}

test_a_remove_that_is_killed_leaves_no_table_for_long() {
    local point status
    enumerate --repaint shift --max-depth 6 --hardest 5 --db whole.db
    cp whole.db pyramid.db
    faulty db remove shift 2>totals
    for point in $(points "$(sed -n 's/^WRITE //p' totals)" 10); do
        rm pyramid.db* && cp whole.db pyramid.db
        status=0
        (KILL_WRITE=$point faulty db remove shift) 2>err || status=$?
        same $status 137
        pyramid-db remove shift 2>err || grep -q 'no run named shift' err
        same "$(sql 'SELECT count(*) FROM chunk; SELECT count(*) FROM part' | xargs)" '0 0'
    done
}

test_a_truncated_file_never_gives_a_wrong_answer() {
    local size status
    enumerate --repaint shift --max-depth 6 --db whole.db
    for size in $(points "$(($(wc -c <whole.db) / 4096 - 1))" 12); do
        head -c $((size * 4096)) whole.db >pyramid.db
        refuses 4 pyramid.db pyramid-db verify
        status=0
        pyramid-solve --repaint shift --state "$EXAMPLE" >out 2>err || status=$?
        [[ "$status $(cat out)" == '4 ' || "$status $(cat out)" == '0 u*W' ]]
    done
}

test_planes_in_scratch_files_give_the_same_tables() {
    local rules
    for rules in '--repaint edge-flip --memory 14700K' '--puzzle pancake:10 --memory 15900K'; do
        rm -f pyramid.db
        enumerate $rules --engine dense --threads 1 --hardest 9 --max-depth 5
        grep -q 'scratch files' <(pyramid-enumerate $rules --engine dense --threads 1 --hardest 9 --dry-run 2>&1)
        enumerate $rules --engine dense --threads 1 --hardest 9
        results >spilled
        rm pyramid.db
        enumerate $rules --engine sparse --symmetry off --hardest 9 --memory 1G
        results | cmp - spilled
    done
}

test_a_database_that_was_killed_in_the_making_leaves_nothing() {
    (KILL_WRITE=2 faulty enumerate --max-depth 1) >out 2>err || (($? == 137))
    ls pyramid.db-new-* >drafts
    enumerate --max-depth 1
    same "$(ls pyramid.db*)" pyramid.db
}

# The power may fail at any moment, and only what was synced is then left.
test_a_result_is_on_the_disk_before_its_checkpoint_goes() {
    SAY_REMOVALS=1 faulty enumerate --repaint edge-flip --no-table --checkpoint-every 0.000001 >out 2>err
    same "$(grep '^REMOVED .*db-checkpoint-' err | tail -n 1 | cut -d ' ' -f 3)" synced
}
