# Timing twsearch on the same puzzles. Sourced by run.sh. Each function prints nothing if twsearch
# is not on PATH.

has_peer() {
    command -v twsearch >/dev/null
}

has_peer || echo 'twsearch is not on PATH, so the comparisons with it are left out.'

# Prints the depth, the states and the seconds so far of each layer that twsearch reports. It has no
# option to stop, so it is stopped at a depth, after a layer that ends late enough, or at a time limit.
peer_layers() { # file mode limit [depth [seconds]]
    local start=$EPOCHREALTIME pid word depth rest seconds
    mkfifo "$work/peer"
    timeout "$3" twsearch -t 2 -M 8000 -g $2 "$1" >"$work/peer" 2>&1 &
    pid=$!
    while read -r word depth rest; do
        [[ $word == Dist && $rest =~ .*cnt\ ([1-9][0-9]*) ]] || continue
        seconds=$(((${EPOCHREALTIME/./} - ${start/./}) / 1000))e-3
        echo "$depth ${BASH_REMATCH[1]} $seconds"
        [[ $depth != "${4:-}" ]] && ((${seconds%e-3} < ${5:-$3} * 1000)) || break
    done <"$work/peer"
    kill "$pid" 2>/dev/null || true
    wait "$pid" 2>/dev/null || true
    rm "$work/peer"
}

# The last such line of the mode that gets further in two seconds, once it has taken so many.
peer_race() { # file seconds limit
    local mode
    for mode in -F ''; do
        peer_layers "$1" "$mode" 2 | sed -n "\$s/\$/ $mode/p"
    done | sort -k 1,1nr -k 3,3g | head -n 1 >"$work/faster"
    peer_layers "$1" "$(cut -d ' ' -f 4 "$work/faster")" "$3" '' "$2" | tail -n 1
}

# Prints the seconds of twsearch's faster mode until it reports a layer of the given size. A mode that
# is already slower is cut short.
peer_seconds() { # rules depth size mode...
    local best='' mode seconds
    has_peer || return 0
    pyramid-group $1 --export tws >"$work/peer.tws" 2>/dev/null
    for mode in "${@:4}"; do
        seconds=$(peer_layers "$work/peer.tws" "$mode" "${best:-600}" "$2" 600 | sed -n "s/^$2 $3 //p")
        best=${seconds:-$best}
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
