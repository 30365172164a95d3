# Large inputs stay within --memory, and their work grows no faster than they do.

# Runs a command with --memory, whose peak must be within that. It must end with the status.
within() { # mebibytes status command...
    local peak
    peak=$(/usr/bin/python3 -c 'import resource, subprocess, sys
with open("out", "w") as out, open("err", "w") as err:
    status = subprocess.call(sys.argv[1:], stdout=out, stderr=err)
print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> (20 if sys.platform == "darwin" else 10))' \
        "${@:3}" --memory "$1M")
    [[ ${peak% *} == "$2" ]] || fail "${*:3}: exit ${peak% *}, not $2: $(cat err)"
    # An emulator or a sanitizer has memory of its own.
    [[ -n ${RUNNER:-} || $(ldd "$BUILD/bin/pyramid-db" 2>&1) == *lib[at]san* ]] || ((${peak#* } <= $1)) ||
        fail "${*:3} took ${peak#* } MiB"
}

test_many_stickers_stay_within_memory() {
    local move
    for move in '(1,2)' "($(seq -s , 8192))" "$(seq 8192 | xargs printf '(%d,%d)')"; do
        printf 'stickers 8192\nmove F %s\n' "$move" >p.txt
        rm -f pyramid.db
        within 64 0 pyramid-enumerate --puzzle p.txt --max-depth 1 --name it --quiet
        [[ $(layers it) == '1 '[12] ]]
    done
}

test_a_group_that_is_not_counted_for_lack_of_memory_is_counted_later() {
    printf 'stickers 1500\nmove F (%s)\n' "$(seq -s , 1500)" >p.txt
    refuses 3 'allow more with --memory' pyramid-group --puzzle p.txt --memory 16M
    pyramid-enumerate --puzzle p.txt --max-depth 1 --memory 16M >out 2>err
    grep -q 'too large to count in this memory' err
    enumerate --puzzle p.txt --max-depth 2 --memory 64M
    same "$(sql 'SELECT classes, diameter_at_least FROM runs')" '1500|750'
    pyramid-db verify >verified
}

# Work that was cubic in the layers would not end within the limit. The solutions outgrow the memory.
test_thousands_of_layers_are_all_solved() {
    wheels 7 9 10 11 >p.txt
    within 24 0 timeout -s KILL 200 pyramid-enumerate --puzzle p.txt --quiet
    same "$(sql 'SELECT count(DISTINCT depth), sum(length(replace(solution, char(32), "")) <> depth),
                 min(optimal_solutions = 1), count(*) - count(solution) FROM instances')" '6930|0|1|0'
    # The view's work follows its rows, and not their square.
    local steps=$(sql '.stats vmstep' 'SELECT sum(is_hardest) FROM instances' | sed -n 's/^VM-steps: //p')
    ((steps > 6930 && steps < 200 * 6930)) || fail "the view instances took $steps steps"
}

test_a_long_batch_stays_within_memory() {
    enumerate --moves x,u --name small
    awk -v state=$SOLVED 'BEGIN { while (rows++ < 150000) print state }' >batch
    within 24 0 pyramid-solve --run small --batch --depth --quiet batch
    same "$(uniq -c out | xargs)" '150000 0'
}

test_a_puzzle_file_that_outgrows_memory_is_refused() {
    { echo 'a := (1,2,3);;' && seq -f 'x%g := (1,2)*a;;' 100000 && echo 'G := Group(a, x7);'; } >p.g
    within 32 3 pyramid-group --puzzle p.g
    grep -q 'p.g does not fit in 32 MiB of memory; allow more with --memory' err
    same "$(pyramid-group --puzzle p.g --json | json .order)" 6
    { printf '{"notes": [' && seq -f '{"n": %g},' 300000 && echo '0]}'; } >p.json
    within 32 3 pyramid-group --puzzle p.json
}

test_the_memory_that_a_refusal_asks_for_is_enough() {
    local run=(pyramid-enumerate --puzzle p.txt --no-table --engine dense --quiet)
    cat >p.txt <<'END'
colours c0 c1 c2 c3 c0 c1 c2 c3 c0 c1 c2 c3 c0 c1 c2 c3 c0 c1
goal any
move A (3,5,9,6)(15,16)
move B (2,5,6)
one-way C 2 3 4 5 6 7 8 9 10 11 12 1 14 15 16 17 18 13
END
    refuses 3 'may need' "${run[@]}" --memory 4M
    "${run[@]}" --memory "$(sed -n 's/.*may need \([0-9.]*\) MiB of memory.*/\1M/p' err)" >out
    grep -q '^complete' out
}

# Its 29 moves are all powers of three, and shift the same stickers.
test_the_symmetries_of_many_moves_in_a_small_group_are_all_found() {
    printf '%s\n' 'Set A 3 3' 'Set B 4 2' Solved B '5 5 9 7' '? ? 0 0' End 'Move M' A '2 3 1' '1 2 0' End \
        'MoveTransformation N' A '1 0 2' B '1 2 3 0' '1 0 0 0' End "MoveSequence Both M',N" >p.tws
    enumerate --puzzle p.tws
    same "$(sql 'SELECT symmetries NOT NULL FROM runs')" 1
}
