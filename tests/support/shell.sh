# What every shell test can use.
set -eEu -o pipefail
shopt -s inherit_errexit

# A command in a substitution cannot end the test, and `same "$(tool)" expected` would lose its exit
# status. So every failure also leaves a mark beside the test's folder, which the runner looks for.
FAILURES=$PWD.failed
trap 'echo "exit $? at ${BASH_SOURCE[0]##*/}:$LINENO: $BASH_COMMAND" >>"$FAILURES"' ERR

# A sanitizer's finding must not pass for one of the tools' own exit codes. It leaves such a mark too.
export ASAN_OPTIONS=exitcode=99:log_path=$FAILURES UBSAN_OPTIONS=exitcode=99:log_path=$FAILURES

SOLVED=aaaaabcccccaaabbbcccabbbbbcddddddddd
EXAMPLE=dcccaaddccbbcbbaaddbbabaacbaaccbdddd # with SHIFT, solved by u*W
SHIFT="$(seq -s ' ' 2 36 | sed 's/ $//') 1"

fail() {
    echo "$*" >>"$FAILURES"
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

same() { # actual expected
    [[ $1 == "$2" ]] || fail "expected '$2', got '$1'"
}

# As grep, but finding nothing is no failure.
matches() {
    grep "$@" || (($? == 1))
}

# Runs a command that must exit with a status, and say something on standard error.
refuses() { # status text command...
    local wanted=$1 text=$2 status=0
    shift 2
    "$@" >out 2>err || status=$?
    [[ $status == "$wanted" ]] || fail "$*: exit $status, not $wanted: $(cat err)"
    grep -qF -- "$text" err || fail "$*: no '$text' in: $(cat err)"
}

enumerate() {
    pyramid-enumerate --quiet "$@" >enumerated
}

build() { # source program [compiler]
    ${3:-cc -std=c11} -O1 -Wall -Wextra -Werror -o "$2" "$1"
}

sql() {
    sqlite3 -cmd '.timeout 10000' "${PYRAMID_DB:-pyramid.db}" "$@"
}

layers() { # run
    sql "SELECT group_concat(classes, ' ') FROM depth_distribution WHERE run = '$1'"
}

# Everything that must not depend on how a run was made.
results() {
    sql 'SELECT * FROM depth_distribution; SELECT * FROM instances'
}

# The same, in the columns that a file of any format has.
released_results() {
    awk -F '\t' '$1 == "depth_distribution" || $1 == "instances" { print "SELECT", $2, "FROM", $1 ";" }' \
        "$ROOT/tests/release/views.tsv" | sql
}

reference_layers() { # repaint goal [depth]
    awk -F '\t' -v name="$1" -v goal="$2" '$1 == name && $2 == goal { print $4 }' \
        "$ROOT/tests/data/layers.tsv" | cut -d ' ' -f "1-$((${3:-99} + 1))"
}

# Enumerates each reference row whose classes number from `least` to `most`, and compares.
check_reference_rows() { # least most option...
    local least=$1 most=$2 checked=0 name goal complete wanted total limit
    shift 2
    while IFS=$'\t' read -r name goal complete wanted; do
        total=$((${wanted// /+}))
        ((total >= least && total <= most)) || continue
        limit=$([[ $complete == yes ]] || echo "--max-depth $(($(wc -w <<<"$wanted") - 1))")
        rm -f pyramid.db
        enumerate --repaint "$name" --goal "$goal" --name it $limit "$@"
        same "$name $goal $(layers it)" "$name $goal $wanted"
        same "$(sql 'SELECT complete FROM runs')" "$([[ $complete == yes ]] && echo 1 || echo 0)"
        checked=$((checked + 1))
    done < <(grep -v '^#' "$ROOT/tests/data/layers.tsv")
    ((checked > 0))
}

up_to_symmetry() { # run
    sql "SELECT group_concat(up_to_symmetry, ' ') FROM depth_distribution WHERE run = '$1'"
}

reference_up_to_symmetry() { # options [depth]
    awk -F '\t' -v options="$1" '$1 == options { print $4 }' "$ROOT/tests/data/symmetry-layers.tsv" |
        cut -d ' ' -f "1-$((${2:-99} + 1))"
}

# Enumerates each reference row of counts up to symmetry, as far as it goes or to a depth, and compares.
check_symmetry_rows() { # depth option...
    local checked=0 options symmetries wanted depth
    while IFS=$'\t' read -r options symmetries _ wanted; do
        depth=$(($(wc -w <<<"$wanted") - 1))
        depth=$((depth < $1 ? depth : $1))
        rm -f pyramid.db
        enumerate $options --name it --max-depth $depth --hardest 5 "${@:2}"
        same "$(sql 'SELECT symmetries FROM runs'): $(up_to_symmetry it)" \
            "$symmetries: $(reference_up_to_symmetry "$options" $depth)"
        checked=$((checked + 1))
    done < <(grep -v '^#' "$ROOT/tests/data/symmetry-layers.tsv")
    ((checked > 0))
}

# Waits until a background process has written some text to a file.
await() { # process text file
    until grep -qs -- "$2" "$3"; do
        kill -0 "$1" || fail "never saw '$2' in: $(cat "$3")"
        sleep 0.01
    done
}

# Waits for a background process, which must exit with a status.
ends_with() { # status process
    local status=0
    wait "$2" || status=$?
    [[ $status == "$1" ]] || fail "exit $status, not $1: $(cat err)"
}

flip_byte() { # file offset
    local old
    old=$(od -An -tu1 -j "$2" -N 1 "$1")
    printf "\\$(printf %o $((old ^ 0x55)))" | dd of="$1" bs=1 seek="$2" conv=notrunc 2>/dev/null
}

# Products of swaps within and between tips, centres and edges, and of tip-and-centre pairs.
structured_repaints() { # how many
    awk -v count="$1" '
        function draw(bound) { state = state * 48271 % 2147483647; return state % bound }
        function swap(a, b) { if (a != b) printf "(%d,%d)", a, b }
        BEGIN {
            split("1 5 6 7 11 21 22 26 27 28 32 36 2 4 16 8 10 13 23 25 19 29 31 34 " \
                  "3 9 12 14 15 17 18 20 24 30 33 35", at)
            for (state = 1; count-- > 0;) {
                style = draw(5)
                for (times = 2 ^ draw(4); times-- > 0;) {
                    a = 1 + draw(12); b = 1 + draw(12); kind = 12 * draw(3)
                    if (style == 0) swap(at[kind + a], at[12 * draw(3) + b])
                    if (style == 1) swap(at[kind + a], at[kind + b])
                    if (style == 2 || style == 3) { swap(at[a], at[b]); swap(at[12 + a], at[12 + b]) }
                    if (style == 3) swap(at[a], at[12 + a])
                    if (style == 4) swap(at[24 + a], at[24 + b])
                }
                print "()"
            }
        }'
}

swap_stickers() { # state a b
    awk -v a="$2" -v b="$3" '{ for (i = 1; i <= length; i++) printf "%s", substr($0, i == a ? b : i == b ? a : i, 1); print "" }' <<<"$1"
}

# The value at a path in the JSON on standard input.
json() { # path
    cat >json.in
    sqlite3 :memory: "SELECT json_extract(CAST(readfile('json.in') AS TEXT), '\$$1')"
}

# Plays an answer with the contest's own table of turns, and prints the colouring that it ends in.
play_out() { # input answer
    awk 'BEGIN {
        t["x"] = "21 13 12 2 1 11 36 34 33 29 28 14 4 3 9 10 17 18 19 20 5 7 8 24 25 26 27 6 16 30 31 32 15 23 35 22"
        t["u"] = "1 2 3 29 28 22 21 13 9 10 11 12 31 30 24 23 15 14 4 20 32 26 25 17 16 6 5 27 19 18 8 7 33 34 35 36"
        t["v"] = "6 16 17 25 26 32 27 19 18 8 7 12 13 14 15 31 35 20 10 9 21 22 23 24 34 36 11 28 29 30 2 1 33 4 3 5"
        t["w"] = "27 19 3 4 5 6 7 8 9 25 26 20 10 14 15 16 17 18 23 24 11 1 2 12 13 21 22 36 34 33 29 28 35 31 30 32" }
        NR == 1 { state = $0 }
        NR == 2 { t["*"] = $0 }
        NR == 3 { for (m = 1; m <= length($0); m++) {
            move = substr($0, m, 1)
            split(t[tolower(move)], from)
            for (times = move ~ /[XUVW]/ ? 2 : 1; times-- > 0; state = moved) {
                moved = ""
                for (i = 1; i <= 36; i++) moved = moved substr(state, from[i], 1)
            } } }
        END { print state }' "$1" "$2"
}

is_goal() { # colouring
    grep -q '^\(.\)\1\{4\}\(.\)\(.\)\3\{4\}\1\{3\}\2\{3\}\3\{3\}\1\2\{5\}\3\(.\)\4\{8\}$' <<<"$1"
}

# Enumerates each published table whose states number from `least` to `most`, and compares.
check_published_rows() { # least most option...
    local least=$1 most=$2 checked=0 name options wanted total
    shift 2
    while IFS=$'\t' read -r name options _ wanted; do
        total=$((${wanted// /+}))
        ((total >= least && total <= most)) || continue
        rm -f pyramid.db
        enumerate $options --name it "$@"
        same "$name $(layers it)" "$name $wanted"
        checked=$((checked + 1))
    done < <(grep -v '^#' "$ROOT/tests/data/published.tsv")
    ((checked > 0))
}

# Applies moves to the solved 3x3 board, by the rule that `a` gives 413526789.
quadrant_board() { # moves [start]
    awk -v moves="$1" -v board="${2:-123456789}" 'BEGIN {
        for (m = 1; m <= length(moves); m++) {
            move = substr(moves, m, 1)
            c = substr("1245", index("abcd", tolower(move)), 1)
            for (times = move ~ /[A-D]/ ? 3 : 1; times-- > 0;)
                board = substr(board, 1, c - 1) substr(board, c + 3, 1) substr(board, c, 1) \
                    substr(board, c + 2, 1) substr(board, c + 4, 1) substr(board, c + 1, 1) substr(board, c + 5)
        }
        print board }'
}

# Runs a tool into which tests/faults/inject.c is linked.
faulty() { # tool option...
    [[ -x $BUILD/tests/faulty-$1 ]] || skip 'this linker cannot wrap functions'
    ${RUNNER:-} "$BUILD/tests/faulty-$1" --quiet "${@:2}"
}

# Seeded points up to a total, spread evenly on a log scale, and then from the end.
points() { # total how-many
    awk -v total="$1" -v count="$(($2 * ${TEST_EFFORT:-1}))" 'BEGIN { for (state = total; count-- > 0;) {
        state = state * 48271 % 2147483647
        step = int(total ^ (state % 1000 / 1000))
        print count % 2 ? step : total + 1 - step } }'
}


# Sets `user` to what makes a command run as someone who cannot write everywhere.
become_ordinary() {
    user=()
    [[ $(id -u) == 0 ]] || return 0
    command -v setpriv >/dev/null || skip 'root cannot become another user here'
    user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
}

# For a command that would never end if it were wrong. The limit is no test of speed.
bounded() {
    timeout -s KILL 200 "$@"
}

# A puzzle of moves A, B, C ... that each swap two stickers of their own.
disjoint_swaps() { # how-many
    awk -v count="$1" 'BEGIN {
        print "stickers", 2 * count
        for (i = 1; i <= count; i++) printf "move %c (%d,%d)\n", 64 + i, 2 * i - 1, 2 * i }'
}

# A run that is interrupted at seeded moments, and then finished, gives what a whole one gives.
# `launch N option...` must start a run in the background for the Nth time, with its messages in
# `err`, and `interrupt` must end it.
#
# A run may end before it is interrupted, or have no checkpoint yet. The result is checked all the
# same, but the whole is then done again, until some attempt has carried on from another.
survives_interruptions() { # how-many option...
    local times=$1 attempt=0 resumed=0 round last depth pid
    shift
    rm -f pyramid.db*
    enumerate "$@"
    results >expected
    last=$(sql 'SELECT depth_searched FROM runs')
    for ((round = 0; resumed == 0; round++)); do
        ((round < 20)) || fail 'no attempt ever carried on'
        rm pyramid.db
        for depth in $(points $((last - 3)) "$times" | sort -n) end; do
            : >err
            launch $((attempt++)) "$@" --checkpoint-every 0.001
            pid=$!
            if [[ $depth != end ]]; then
                await_depth $pid $((depth + 2))
                sleep "0.00$((depth * 7 % 10))"
                interrupt $pid
            fi
            wait $pid || [[ $depth != end ]] || fail "$(cat err)"
            resumed=$((resumed + $(matches -c 'carrying on' err)))
        done
        results | cmp - expected
        same "$(ls pyramid.db* | grep -v lock | xargs)" pyramid.db
    done
}

# Waits until a background run has found some depth or a greater one, or has ended.
await_depth() { # process depth
    while kill -0 "$1" 2>/dev/null &&
        ! awk -v wanted="$2" '/^depth [0-9]*:/ && $2 + 0 >= wanted { found = 1 } END { exit !found }' err; do
        sleep 0.005
    done
}

# Lets sqlite3 and Python load the extension. One that has a sanitizer needs its runtime to come first.
prepare_hosts() {
    local runtime host
    [[ -z ${RUNNER:-} ]] || skip 'the extension is built for another machine than its hosts'
    EXTENSION=$BUILD/lib/pyramid.so
    runtime=$(ldd "$EXTENSION" 2>/dev/null | awk '/lib[at]san/ { print $3 }' || true)
    mkdir hosts
    for host in /usr/bin/python3 "$(command -v sqlite3)"; do
        printf '#!/bin/sh\nASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 LD_PRELOAD=%s exec "%s" "$@"\n' "$runtime" "$host" \
            >"hosts/${host##*/}"
    done
    chmod a+rx hosts/*
    PATH=$PWD/hosts:$PATH
}

# As `sql`, with the extension.
query() {
    sql -cmd ".load '$EXTENSION'" "$@"
}

# For commands from the manual. Under an emulator, those that load the extension do nothing.
prepare_examples() {
    [[ -n ${RUNNER:-} ]] || { prepare_hosts && return; }
    pyramid-db() { [[ $1 == shell ]] || command pyramid-db "$@"; }
    export -f pyramid-db
}

# One move with a marked sticker on each of its cycles. Its order is the number of layers.
wheels() { # length...
    awk -v lengths="$*" 'BEGIN {
        for (i = 1; i <= split(lengths, size); i++) {
            for (k = 1; k <= size[i]; k++) {
                colours = colours (k == 1 ? " a" : " b")
                cycles = cycles (k == 1 ? "(" : ",") ++last
            }
            cycles = cycles ")"
        }
        print "colours" colours "\none-way R " cycles }'
}

# Copies a tool into shelf/, where another user can run it, with the library that it loads.
shelve() {
    cp "$BUILD/bin/$1" shelf
    cp -R "$BUILD/lib" .
}
