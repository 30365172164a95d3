# Timing twsearch on the same puzzles. Sourced by run.sh. Each function prints nothing if twsearch
# is not on PATH.

has_peer() {
    command -v twsearch >/dev/null
}

has_peer || echo 'twsearch is not on PATH, so the comparisons with it are left out.'

# Prints the seconds of twsearch's faster mode until it reports a layer of the given size. It has no
# option to stop at a depth, so it is stopped there; a mode that is already slower is cut short.
peer_seconds() { # rules depth size mode...
    local best='' mode start line pid
    has_peer || return 0
    pyramid-group $1 --export tws >"$work/peer.tws" 2>/dev/null
    for mode in "${@:4}"; do
        mkfifo "$work/peer"
        start=$EPOCHREALTIME
        timeout "${best:-600}" twsearch -t 2 -M 8000 -g $mode "$work/peer.tws" >"$work/peer" 2>&1 &
        pid=$!
        while read -r line; do
            if [[ $line == "Dist $2 cnt $3 "* ]]; then
                best=$(awk "BEGIN { print $EPOCHREALTIME - $start }")
                break
            fi
        done <"$work/peer"
        kill "$pid" 2>/dev/null
        wait "$pid" 2>/dev/null
        rm "$work/peer"
    done
    [[ -n $best ]] || echo "twsearch did not report $3 states at depth $2 of $1" >&2
    echo "$best"
}

# The seconds of an optimal solve from cold, with the better of two sizes of pruning table.
peer_solve_seconds() { # rules scramble
    local megabytes start best=''
    has_peer || return 0
    pyramid-group $1 --export tws >"$work/peer.tws" 2>/dev/null
    for megabytes in 512 4000; do
        start=$EPOCHREALTIME
        if timeout "${best:-600}" twsearch -t 2 -M $megabytes --nowrite -s "$work/peer.tws" <<<"$2" >"$work/peer.out" &&
            grep -q 'Found 1 solution' "$work/peer.out"; then
            best=$(awk "BEGIN { print $EPOCHREALTIME - $start }")
        fi
    done
    echo "$best"
}
