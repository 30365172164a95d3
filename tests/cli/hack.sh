# Running other people's programs: stress and hack.
. "$ROOT/tests/judge/helpers.sh"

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
    mkdir temporary
    TMPDIR=$PWD/temporary pyramid-judge stress suite --random 3 --time-limit 60 --memory-limit 4G -- pyramid-solve >table 2>err
    same "$(grep -c '^random-[123]  *AC' table)" 3
    same "$(ls -A temporary)" ''
    refuses 1 '4 of 4 tests failed' pyramid-judge stress suite --random 2 -- echo xxxxxxxx
}

test_stress_works_out_missing_answers() {
    mkdir mine
    printf '\xef\xbb\xbf%s\r\n%s\r\n' "$EXAMPLE" "$SHIFT" >mine/one.in
    pyramid-judge stress mine "${AMPLE[@]}" -- echo 'u*W' >table 2>err
    refuses 1 'fewer would' pyramid-judge stress mine "${AMPLE[@]}" -- echo 'u*ww'
    grep -qF 'answer   u*W' err
    same "$(ls mine)" one.in
    refuses 4 'one.in: there is no solution of at most 2' pyramid-judge stress mine --max-depth 2 -- true
    echo 'u*w' >mine/one.ans
    refuses 4 "one.in: the jury's answer is not a solution" pyramid-judge stress mine -- true
}

hack() { # option...
    pyramid-judge hack --time-limit 200 "${AMPLE[@]}" "$@"
}

# The test is legal, its answer is right, the program fails it, and a right program passes.
check_hack() { # stem command...
    pyramid-judge validate "$1.in"
    is_goal "$(play_out "$1.in" "$1.ans")"
    ./contestant table4 goals 'xuvwXUVW*' none <"$1.in" >right
    same "$(wc -c <right)" "$(wc -c <"$1.ans")"
    "${@:2}" <"$1.in" >wrong
    same "$(status_of pyramid-judge check "$1.in" wrong "$1.ans")" 1
}

test_hack_breaks_a_lossy_key() {
    local program=(./contestant balanced classes 'xuvwXUVW*' omit 21 26 27 36)
    build_contestant
    refuses 1 'the program fails' hack --out h --json -- "${program[@]}"
    same "$(json .test <out) $(json .verdict <out) $(json .state <out)" "h/hack-1.in WA $(head -n 1 h/hack-1.in)"
    check_hack h/hack-1 "${program[@]}"
}

test_hack_shrinks_what_it_finds_and_overwrites_nothing() {
    local program=(sh -c './contestant balanced classes "xuvwXUVW*" none | tr W w')
    build_contestant
    mkdir hacks
    echo mine >hacks/hack-1.ans
    refuses 1 'do not solve' hack --max-depth 6 -- "${program[@]}"
    same "$(cat hacks/hack-1.ans hacks/hack-2.ans | xargs)" 'mine W'
    same "$(tail -n 1 hacks/hack-2.in)" "$(seq -s ' ' 36 | xargs)"
    grep -qx '  output   w' hacks/hack-2.desc
    grep -qx "  leaves   $(play_out hacks/hack-2.in <(echo w))" hacks/hack-2.desc
    check_hack hacks/hack-2 "${program[@]}"
    small gen --out s --add hacks
    grep -q $'hack-2\t1\t1\ta solution got WA' s/tests.tsv
}

test_hack_finds_nothing_in_a_right_program() {
    build_contestant
    local right=(--max-depth 6 --time-limit 3 -- ./contestant descent classes '*WVUXwvux' none)
    hack --out h --json "${right[@]}" >out 2>err
    same "$(json .found <out) $(json .slowest.test <out)" '0 '
    [[ ! -e h ]]
    hack --out h --keep-slowest "${right[@]}" >out 2>err
    grep -q '^no failure in [1-9]' out
    pyramid-judge stress h "${AMPLE[@]}" -- pyramid-solve >table 2>err
    same "$(awk '/ AC / { print $1 }' table | xargs)" 'hungriest-1 slowest-1'
}

# The program stalls on one run, which is its first or the one that repeats the first as a record.
test_one_slow_run_is_not_a_find() {
    local slow
    for slow in 1 2; do
        rm -f runs
        refuses 1 'status 7' pyramid-judge hack --time-limit 200 --run-limit 1 --max-depth 0 -- \
            sh -c "echo >>runs; n=\$(wc -l <runs); [ \$n != $slow ] || sleep 99; [ \$n -lt 5 ] || exit 7"
    done
}

test_hack_counts_a_limit_or_a_crash_as_a_find() {
    refuses 1 'did not end within 0.1 s' pyramid-judge hack --out h --run-limit 0.1 -- sleep 99
    refuses 1 'used more than' hack --out h --memory-limit 64M -- awk 'BEGIN { for (;;) a[i++] = sprintf("%900d", i) }'
    refuses 1 'status 7' hack --out h --repaint shift --max-depth 2 -- sh -c 'exit 7'
    same "$(tail -n 1 h/hack-3.in) $(wc -c <h/hack-3.ans)" "$SHIFT 1"
    # The search ends first, so the program has not been seen to fail.
    pyramid-judge hack --out none --time-limit 0.2 --run-limit 50 -- sleep 99 >out
    [[ ! -e none ]]
    refuses 2 'cannot run' hack -- ./absent
    refuses 2 'give a command' hack
    refuses 2 'not a folder' hack --out h/hack-1.in -- true
    refuses 3 'at most 14' hack --max-depth 15 -- true
}
