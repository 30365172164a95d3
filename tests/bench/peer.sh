# Timing twsearch on the same puzzles. Sourced by run.sh.

# The pyramid with a fixed goal, as 36 pieces of four kinds. The moves come from a stored run's
# definition, and are renamed because twsearch takes a move named x for a rotation.
write_pyramid_tws() { # repaint
    rm -f "$work/definition.db"
    pyramid-enumerate --db "$work/definition.db" --repaint "$1" --goal fixed --max-depth 0 --quiet >/dev/null
    sqlite3 "$work/definition.db" 'SELECT definition FROM run' | awk '
        NR == 1 {
            printf "Name Pyramid\nSet S 36 1\nSolved\nS\n"
            for (i = 1; i <= 36; i++) printf "%d ", index("abcd", substr($2, i, 1))
            print "\nEnd"
        }
        $1 ~ /^[xuvw*]$/ { $1 = "Move " substr("FUVWP", index("xuvw*", $1), 1) "\nS\n"; print $0 "\nEnd" }'
}

# The 2x2x2 cube with all six faces: each line is a face, where it pulls from, and its twists.
write_cube_tws() {
    printf 'Name Cube\nSet C 8 3\nSolved\nEnd\n'
    awk -F: '{ printf "MoveTransformation %s\nC\n%s\n%s\nEnd\n", $1, $2, $3 }' <<'END'
U:3 0 1 2 4 5 6 7:0 0 0 0 0 0 0 0
R:4 1 2 0 7 5 6 3:2 0 0 1 1 0 0 2
F:1 5 2 3 0 4 6 7:1 2 0 0 2 1 0 0
D:0 1 2 3 5 6 7 4:0 0 0 0 0 0 0 0
L:0 2 6 3 4 1 5 7:0 1 2 0 0 2 1 0
B:0 1 3 7 4 5 2 6:0 0 1 2 0 0 2 1
END
}

# Prints the seconds of twsearch's faster mode until it reports a layer of the given size. It has no
# option to stop at a depth, so it is stopped there; a mode that is already slower is cut short.
peer_seconds() { # file depth size mode...
    local best='' mode start line pid
    for mode in "${@:4}"; do
        mkfifo "$work/peer"
        start=$EPOCHREALTIME
        timeout "${best:-300}" twsearch -t 2 -M 4000 -g $mode "$1" >"$work/peer" 2>&1 &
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
