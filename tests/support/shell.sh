# What every shell test can use.
set -eEu -o pipefail
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
# A sanitizer's finding must not pass for one of the tools' own exit codes.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99

SOLVED=aaaaabcccccaaabbbcccabbbbbcddddddddd
EXAMPLE=dcccaaddccbbcbbaaddbbabaacbaaccbdddd # with SHIFT, solved by u*W
SHIFT="$(seq -s ' ' 2 36 | sed 's/ $//') 1"

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

same() { # actual expected
    [[ $1 == "$2" ]] || fail "expected '$2', got '$1'"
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

# Waits until a background process has written some text to a file.
await() { # process text file
    until grep -qs -- "$2" "$3"; do
        kill -0 "$1" || fail "never saw '$2' in: $(cat "$3")"
        sleep 0.01
    done
}

flip_byte() { # file offset
    local old
    old=$(od -An -tu1 -j "$2" -N 1 "$1")
    printf "\\$(printf %o $((old ^ 0x55)))" | dd of="$1" bs=1 seek="$2" conv=notrunc 2>/dev/null
}
