# The parts of run.sh that time large runs.

TIP_SWAP_CLASSES=1209323520
TIP_EXCHANGE_CLASSES=14511882240
TIP_CROSS_CLASSES=344881152000
CORNER_CLASSES=96197645544

# The size of the scratch files of the program that a process has started. They have no names, so
# this needs Linux.
scratch_bytes() { # process
    local child
    for child in $(pgrep -P "$1"); do
        find "/proc/$child/fd" -lname '*pyramid-scratch-*' -exec stat -L -c %s {} + 2>/dev/null || true
    done | awk '{ sum += $1 } END { printf "%.0f\n", sum }'
}

# As `enumerate 1`, and sets `scratch` to the greatest size that the scratch files were seen to have.
enumerate_and_watch() { # option...
    local pid size
    scratch=0
    BEFORE=$PYRAMID_DB "$BUILD/tests/bench/measure" 1 pyramid-enumerate --quiet --threads 2 "$@" >"$work/measured" &
    pid=$!
    while kill -0 $pid 2>/dev/null; do
        size=$(scratch_bytes $pid)
        scratch=$((size > scratch ? size : scratch))
        sleep 1
    done
    wait $pid
    read -r seconds bytes <"$work/measured"
}

expected() { # key
    sqlite3 :memory: "SELECT json_extract(CAST(readfile('$work/forecast') AS TEXT), '\$.expected.$1')"
}

against_forecast() { # label measured key scale unit
    local wanted
    wanted=$(expected "$3")
    [[ "$2 $wanted" != '0 0' ]] || return 0
    figure "$1" "$2 / $4" "$5"
    figure '  forecast' "$wanted / $4" "$5"
    figure '  the greater against the less' "$2 > $wanted ? $2 / ($wanted + 1e-9) : $wanted / ($2 + 1e-9)" x '<=' 1.5
}

# Makes a run, and compares it with its forecast.
foretold() { # option...
    echo "pyramid-enumerate $*"
    rm -f "$PYRAMID_DB"
    pyramid-enumerate --quiet --threads 2 --dry-run --json "$@" >"$work/forecast"
    enumerate_and_watch "$@"
    against_forecast time "$seconds" seconds 1 s
    against_forecast memory "$bytes" memory_bytes 1e9 GB
    against_forecast scratch "$scratch" scratch_bytes 1e9 GB
}

bench_dense() {
    local exchange=(--repaint tip-exchange) plain_bytes
    foretold --no-table "${exchange[@]}"
    plain=$seconds
    plain_bytes=$bytes
    figure 'memory' "$bytes / 1e9" GB '<=' 2.5
    against_earlier 3 --no-table "${exchange[@]}"
    enumerate 3 --no-table --repaint tip-swap
    figure "classes a second against tip-swap's" \
        "$TIP_EXCHANGE_CLASSES / $plain / ($TIP_SWAP_CLASSES / $seconds)" x '>=' 0.7
    if has_mpi; then
        on_two_ranks "${exchange[@]}"
        figure 'time of 2 ranks against 2 threads' "$seconds / $plain" x '<=' 1.4
        figure 'memory of the larger rank against them' "$bytes / $plain_bytes" x '<=' 0.65
    fi
    foretold --no-table "${exchange[@]}" --memory 1G
    figure 'time against the run in memory' "$seconds / $plain" x '<=' 2
}

bench_forecasts() {
    foretold --no-table --repaint tip-swap
    foretold --no-table --repaint '(1,10)'
    foretold --repaint tip-swap
    foretold --repaint '(1,10)'
    foretold --repaint '(1,10,36,34,11,2)'
    foretold --no-table --puzzle pancake:12
    foretold --no-table --repaint scatter --max-depth 10
    foretold --no-table --repaint scatter --max-depth 10 --memory 256M
    foretold --no-table --repaint scatter --max-depth 11
    foretold --repaint shift --max-depth 10
    foretold --no-table --puzzle 3x3x3 --max-depth 9 --memory 8G
}

bench_cross() {
    foretold --no-table --repaint tip-cross --memory 16G
    plain=$seconds
    figure 'scratch' "$scratch / 1e9" GB '<=' 40
    echo "  layers $(sqlite3 "$PYRAMID_DB" "SELECT group_concat(classes, ' ') FROM depth_distribution")"
    [[ $(sqlite3 "$PYRAMID_DB" 'SELECT sum(classes) FROM depth_distribution') == "$TIP_CROSS_CLASSES" ]]
    has_earlier || return 0
    PATH=$EARLIER:$PATH enumerate 1 --no-table --repaint tip-cross --memory 16G
    figure 'speed against the earlier build' "$seconds / $plain" x '>=' 1.5
}
