#!/usr/bin/env bash
# run.sh BUILD: times whole processes, on two threads unless it says otherwise, and prints each
# figure beside its target. A miss is reported, and is not an error: timings vary.
set -eu
export LC_ALL=C
BUILD=$(cd "$1" && pwd)
work=$(mktemp -d "$BUILD/bench.XXXXXX")
trap 'rm -rf "$work"' EXIT
export PATH="$BUILD/bin:$PATH" PYRAMID_DB="$work/bench.db"
. "$(dirname "$0")/peer.sh"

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

against_peer() { # label peer-seconds scale target
    if [[ -n $2 ]]; then
        figure "twsearch${1:+, $1}" "$2" s
        figure "speed against twsearch" "$3 * $2 / $plain" x '>=' "$4"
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
    figure 'memory' "$bytes / 1e9" GB '<=' "$gigabytes"
}

variations() { # times scaling-target option...
    local times=$1 scaling=$2
    shift 2
    enumerate "$times" --no-table "$@" --threads 1
    figure '2 threads against 1' "$seconds / $plain" x ${scaling:+'>=' $scaling}
    PYRAMID_KERNEL=portable enumerate "$times" --no-table "$@"
    figure 'time of the portable kernel' "$seconds / $plain" x '<=' 3
    enumerate "$times" "$@"
    figure 'time when storing the table' "$seconds / $plain" x '<=' 2
    measure 3 dd if="$PYRAMID_DB" of="$work/copy" bs=1048576 conv=fsync status=none
    figure 'copying that database to disk, for scale' "$seconds" s
    rm "$work/copy"
}

# Times a query for each of the deepest stored positions, and reports the slowest.
queries() { # label database
    local i slowest=0 most=0
    for i in 0 1 2 3 4 5 6 7 8 9; do
        sqlite3 "$PYRAMID_DB" "SELECT input FROM hardest LIMIT 1 OFFSET $i" >"$work/instance"
        INPUT=$work/instance measure 31 pyramid-solve --db "$2" "${@:3}"
        slowest=$(awk "BEGIN { print ($seconds > $slowest ? $seconds : $slowest) }")
        most=$((bytes > most ? bytes : most))
    done
    measure 101 sqlite3 :memory: 'select 1'
    figure "query $1" "1000 * $slowest" ms
    figure "  against sqlite3 'select 1'" "$slowest / $seconds" x '<=' 5
    figure '  memory' "$most / 1e6" MB '<=' 20
}

reverse_peer='' flip_peer='' cube_peer=''
if command -v twsearch >/dev/null; then
    write_pyramid_tws reverse >"$work/reverse.tws"
    write_pyramid_tws edge-flip >"$work/edge-flip.tws"
    write_cube_tws >"$work/cube.tws"
    reverse_peer=$(peer_seconds "$work/reverse.tws" 9 42336244 -F '')
    flip_peer=$(peer_seconds "$work/edge-flip.tws" 12 3 -F '')
    cube_peer=$(peer_seconds "$work/cube.tws" 11 64736 '' -F)
else
    echo 'twsearch is not on PATH, so the comparisons with it are left out.'
fi

reverse=(--repaint reverse --goal fixed --max-depth 9)
workload 5 1 "${reverse[@]}"
against_peer '' "$reverse_peer" 1 8
variations 5 1.7 "${reverse[@]}"
queries 'from the sparse table, 9 moves' "$PYRAMID_DB" --goal fixed

workload 21 1 --repaint edge-flip --goal fixed
against_peer '' "$flip_peer" 1 60
variations 21 '' --repaint edge-flip --goal fixed

workload 5 1 --repaint tip-swap
swap_rate="4837294080 / $plain"
against_peer 'on the 2x2x2 cube' "$cube_peer" '4837294080 / 88179840' 40
variations 5 1.7 --repaint tip-swap
queries 'from the dense table, 20 moves' "$PYRAMID_DB"

workload 3 8 --repaint tip-exchange
figure "states a second against tip-swap's" "58047528960 / $plain / ($swap_rate)" x '>=' 0.7

echo 'pyramid-solve with no database'
enumerate 1 --repaint scatter --max-depth 9 --no-table
queries 'of 9 moves, re-paint scatter' "$work/none.db"
