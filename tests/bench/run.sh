#!/usr/bin/env bash
# run.sh BUILD: times whole processes, on two threads unless it says otherwise, and prints each
# figure beside its target. A miss is reported, and is not an error: timings vary.
# It runs the usual parts below, or those that match the pattern in ONLY, which may be large ones.
# EARLIER=folder names the tools of an earlier build, which much of this is then compared with.
set -eu
USUAL_PARTS=(main shapes scale forecasts batch sql tools atlas)
LARGE_PARTS=(files dense cross corners deep guided bounds cube peer judge symmetry samples)
export LC_ALL=C
BUILD=$(cd "$1" && pwd)
DATA=$(cd "$(dirname "$0")/../data" && pwd)
work=$(mktemp -d "$BUILD/bench.XXXXXX")
trap 'rm -rf "$work"' EXIT
export PATH="$BUILD/bin:$PATH" PYRAMID_DB="$work/bench.db"
. "$(dirname "$0")/peer.sh"
. "$(dirname "$0")/large.sh"
. "$(dirname "$0")/shapes.sh"
. "$(dirname "$0")/deep.sh"
. "$(dirname "$0")/guided.sh"
. "$(dirname "$0")/bounds.sh"
. "$(dirname "$0")/sql.sh"
. "$(dirname "$0")/symmetry.sh"
. "$(dirname "$0")/judge.sh"

# Each sets `seconds` to the median of several runs, and `bytes` to the peak memory.
measure() { # times command...
    local result
    result=$("$BUILD/tests/bench/measure" "$@")
    read -r seconds bytes <<<"$result"
}

enumerate() { # times option...
    BEFORE=$PYRAMID_DB measure "$1" pyramid-enumerate --quiet --threads 2 "${@:2}"
}

figure() { # label expression unit [comparison limit]
    awk -v label="$1" -v unit="$3" -v target="${4:-} ${5:-}" "BEGIN {
        value = $2
        printf \"  %-44s %9.3g %-4s\", label, value, unit
        if (target != \" \") printf \" target %-7s %s\", target, (value ${4:-==} ${5:-0}) ? \"met\" : \"MISSED\"
        print \"\"
    }"
}

against_peer() { # peer-seconds target
    if [[ -n $1 ]]; then
        figure twsearch "$1" s
        figure 'speed against twsearch' "$1 / $plain" x '>=' "$2"
    else
        echo '  twsearch gave no time, so there is no comparison'
    fi
}

# Sets `plain` to the time without a table.
workload() { # times memory-target option...
    local times=$1 gigabytes=$2
    shift 2
    echo "pyramid-enumerate $*"
    enumerate "$times" --no-table "$@"
    plain=$seconds
    figure 'with --no-table' "$plain" s
    figure 'memory' "$bytes / 1e9" GB ${gigabytes:+'<=' $gigabytes}
    against_earlier "$times" --no-table "$@"
}

has_earlier() {
    [[ -n ${EARLIER:-} ]] || echo '  EARLIER is not set, so there is no comparison with an earlier build'
    [[ -n ${EARLIER:-} ]]
}

speed_against_earlier() { # expression
    figure 'speed against the earlier build' "$1" x '>=' 0.9
}

# The two builds take turns, since the speed of a shared machine drifts.
against_earlier() { # rounds option...
    local rounds=$1 ours ratios=()
    has_earlier || return 0
    while ((rounds-- > 0)); do
        enumerate 1 "${@:2}"
        ours=$seconds
        PATH=$EARLIER:$PATH enumerate 1 "${@:2}"
        ratios+=("$(awk "BEGIN { print $seconds / $ours }")")
    done
    speed_against_earlier "$(median "${ratios[@]}")"
}

has_mpi() {
    command -v pyramid-enumerate-mpi >/dev/null && command -v mpirun >/dev/null && return
    echo '  `make mpi` adds the comparison of ranks with threads'
    return 1
}

# `bytes` is then the memory of the larger rank.
on_two_ranks() { # option...
    BEFORE=$PYRAMID_DB OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_btl=self,vader \
        OMPI_MCA_pml=ob1 OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_rmaps_base_oversubscribe=1 \
        measure 1 mpirun -n 2 --bind-to none pyramid-enumerate-mpi --quiet --threads 1 --no-table "$@"
}

median() {
    printf '%s\n' "$@" | sort -g | sed -n "$((($# + 1) / 2))p"
}

# The speed of a shared machine drifts, so each round times the plain run beside its variations.
variations() { # rounds scaling-target option...
    local rounds=$1 scaling=$2 base single=() portable=() stored=()
    shift 2
    while ((rounds-- > 0)); do
        enumerate 1 --no-table "$@"
        base=$seconds
        enumerate 1 --no-table "$@" --threads 1
        single+=("$(awk "BEGIN { print $seconds / $base }")")
        PYRAMID_KERNEL=portable enumerate 1 --no-table "$@"
        portable+=("$(awk "BEGIN { print $seconds / $base }")")
        enumerate 1 "$@"
        stored+=("$(awk "BEGIN { print $seconds / $base }")")
    done
    figure '2 threads against 1' "$(median "${single[@]}")" x ${scaling:+'>=' $scaling}
    figure 'time of the portable kernel' "$(median "${portable[@]}")" x '<=' 3
    figure 'time when storing the table' "$(median "${stored[@]}")" x '<=' 2
    measure 3 dd if="$PYRAMID_DB" of="$work/copy" bs=1048576 conv=fsync status=none
    figure 'copying that database to disk, for scale' "$seconds" s
    rm "$work/copy"
    echo '  and with the table:'
    against_earlier 5 "$@"
    enumerate 1 "$@"
}

# Times a query for each of the deepest stored positions, and reports the slowest.
queries() { # label database
    local i base slowest=0 ratio=0 most=0
    for i in 0 1 2 3 4 5 6 7 8 9; do
        sqlite3 "$PYRAMID_DB" "SELECT input FROM hardest LIMIT 1 OFFSET $i" >"$work/instance"
        measure 31 sqlite3 :memory: 'select 1'
        base=$seconds
        INPUT=$work/instance measure 31 pyramid-solve --db "$2" "${@:3}"
        slowest=$(awk "BEGIN { print ($seconds > $slowest ? $seconds : $slowest) }")
        ratio=$(awk "BEGIN { print ($seconds / $base > $ratio ? $seconds / $base : $ratio) }")
        most=$((bytes > most ? bytes : most))
    done
    figure "query $1" "1000 * $slowest" ms
    figure "  against sqlite3 'select 1'" "$ratio" x '<=' 5
    figure '  memory' "$most / 1e6" MB '<=' 20
}

bench_main() {
    local reverse='--repaint reverse --goal fixed'
    workload 5 1 $reverse --max-depth 9
    against_peer "$(peer_seconds "$reverse" 9 42336244 -F '')" 8
    variations 11 1.7 $reverse --max-depth 9
    queries 'from the sparse table, 9 moves' "$PYRAMID_DB" --goal fixed

    workload 21 1 --repaint edge-flip --goal fixed
    against_peer "$(peer_seconds '--repaint edge-flip --goal fixed' 12 3 -F '')" 60
    variations 21 '' --repaint edge-flip --goal fixed

    workload 5 1 --repaint tip-swap
    variations 7 1.7 --repaint tip-swap
    queries 'from the dense table, 20 moves' "$PYRAMID_DB"

    echo 'pyramid-solve with no database'
    enumerate 1 --repaint scatter --max-depth 9 --no-table
    queries 'of 9 moves, re-paint scatter' "$work/none.db"
}

bench_files() {
    workload 5 '' --puzzle 2x2x2
    against_peer "$(peer_seconds '--puzzle 2x2x2' 11 64736 '' -F)" 5
    workload 5 '' --puzzle pyraminx:faces
    against_peer "$(peer_seconds '--puzzle pyraminx:faces' 16 336 '' -F)" 30
    workload 3 '' --puzzle m24 --metric quarter
    against_peer "$(peer_seconds '--puzzle m24' 45 1 '-F -q' -q)" 5
    workload 3 '' --puzzle pancake:12
    against_peer "$(peer_seconds '--puzzle pancake:12' 14 167 -F '')" 5
}

confined() { # times memory megabytes option...
    workload "$1" '' "${@:4}"
    enumerate "$1" --no-table --memory "$2" "${@:4}"
    figure "time under --memory $2" "$seconds / $plain" x '<=' 2.5
    figure "memory against $2" "$bytes / 1048576 / $3" x '<=' 1.15
}

bench_scale() {
    confined 3 128M 128 --repaint shift --max-depth 9
    confined 1 1G 1024 --repaint scatter --max-depth 10
    if has_mpi; then
        on_two_ranks --repaint scatter --max-depth 10
        figure 'time of 2 ranks against 2 threads' "$seconds / $plain" x '<=' 1.3
    fi
    workload 1 '' --repaint tip-swap
    enumerate 1 --no-table --repaint tip-swap --memory 128M
    figure 'time under --memory 128M' "$seconds / $plain" x
    figure 'memory against 128M' "$bytes / 1048576 / 128" x '<=' 1.15
}

# The positions are on standard input. The earlier tools read a database of their own making.
batch() { # memory megabytes rules option...
    local memory=$1 megabytes=$2 rules=$3 ours
    local solve=(pyramid-solve $rules --batch --stored-only --quiet --threads 2 --memory "$memory" "$work/batch")
    cat >"$work/batch"
    echo "pyramid-solve $rules --batch --memory $memory, on $(wc -l <"$work/batch") positions"
    enumerate 1 $rules "${@:4}"
    OUTPUT=$work/ours measure 3 "${solve[@]}"
    ours=$seconds
    figure "from the $(sqlite3 "$PYRAMID_DB" 'SELECT engine FROM runs') table" "$ours" s
    figure "memory against $memory" "$bytes / 1048576 / $megabytes" x '<=' 1
    has_earlier || return 0
    PATH=$EARLIER:$PATH enumerate 1 $rules "${@:4}"
    PATH=$EARLIER:$PATH OUTPUT=$work/theirs measure 3 "${solve[@]}"
    cmp "$work/ours" "$work/theirs"
    speed_against_earlier "$seconds / $ours"
}

bench_batch() {
    local count=100000 reverse='--repaint reverse --goal fixed'
    pyramid-group --repaint edge-flip --random $count | batch 64M 64 '--repaint edge-flip'
    pyramid-group --repaint tip-swap --random $count | batch 512M 512 '--repaint tip-swap'
    enumerate 1 $reverse --max-depth 9 --hardest $count
    sqlite3 "$PYRAMID_DB" 'SELECT state FROM hardest' >"$work/deepest"
    batch 512M 512 "$reverse" --max-depth 9 <"$work/deepest"
}

timed() { # label limit command...
    BEFORE=$PYRAMID_DB measure 1 "${@:3}" --quiet 2>/dev/null
    figure "$1" "$seconds" s '<=' "$2"
}

bench_tools() {
    local repaint
    echo 'the other tools'
    timed 'pyramid-group, scatter' 1 pyramid-group --repaint scatter
    timed 'pyramid-macro find, quadrants' 1 pyramid-macro find --puzzle quadrants
    timed 'pyramid-survey, 3-cycles to depth 5' 120 pyramid-survey --family 3-cycles --max-depth 5
    for repaint in scatter tip-edge '(1,2,3)'; do
        timed "pyramid-solve --fast, $repaint" 2 pyramid-solve --fast --repaint "$repaint" \
            --state "$(pyramid-group --repaint "$repaint" --random 1)"
    done
}

# In a copy, so that the checkout's own pyramid.db does not shorten the work.
bench_atlas() (
    local root
    root=$(cd "$(dirname "$0")/../.." && pwd)
    echo 'make atlas, after building'
    mkdir "$work/atlas"
    cd "$work/atlas"
    cp -R "$root/reports" reports
    measure 1 sh "$root/tools/scripts/atlas.sh" "$BUILD/bin" atlas 2>/dev/null
    figure 'time' "$seconds" s '<=' 120
    figure 'memory' "$bytes / 1e9" GB '<=' 4
    figure 'its database' "$(wc -c <pyramid.db) / 1e9" GB
    diff -r -x index.html "$root/reports" reports # the page is not committed
    rm -r "$work/atlas"
)

echo "$(uname -sm), $(getconf _NPROCESSORS_ONLN) cores:$(sed -n '/^model name/{s/.*://p; q;}' /proc/cpuinfo 2>/dev/null)"
parts=${USUAL_PARTS[*]}
if [[ -n ${ONLY:-} ]]; then
    parts=$(printf '%s\n' "${USUAL_PARTS[@]}" "${LARGE_PARTS[@]}" | grep -e "$ONLY") ||
        { echo "ONLY matches none of: ${USUAL_PARTS[*]} ${LARGE_PARTS[*]}" >&2 && exit 2; }
fi
for part in $parts; do
    began=$SECONDS
    "bench_$part"
    echo "the part $part took $((SECONDS - began)) s"
done
[[ -n ${ONLY:-} ]] || echo "ask for the large parts by name, as in ONLY=deep: ${LARGE_PARTS[*]}"
