# The parts of run.sh that time searches by symmetry. PEER_SAMPLES names twsearch's folder of samples.

has_samples() {
    has_peer && [[ -d ${PEER_SAMPLES:-}/symm ]] && return
    echo '  there is no comparison with twsearch unless it is on PATH, and PEER_SAMPLES names its samples'
    return 1
}

last_layer() { # column
    sqlite3 "$PYRAMID_DB" "SELECT $1 FROM depth_distribution ORDER BY depth DESC LIMIT 1"
}

# Takes a file as deep as twsearch went, and sets `plain` to the time. The two must count alike.
follow_peer() { # file depth states option...
    enumerate 1 --no-table --puzzle "$1" --max-depth "$2" "${@:4}"
    plain=$seconds
    [[ $(last_layer states_exact) == "$3" ]] || { echo "$1: twsearch has $3 states at depth $2" >&2 && false; }
}

race() { # name seconds target option...
    local file=$PEER_SAMPLES/symm/$1.tws depth states peer
    read -r depth states peer < <(peer_race "$file" "$2" 600)
    echo "pyramid-enumerate --puzzle $1.tws --max-depth $depth ${*:4}"
    follow_peer "$file" "$depth" "$states" "${@:4}"
    figure 'with --no-table' "$plain" s
    figure 'memory' "$bytes / 1e9" GB
    against_peer "$peer" "$3"
}

bench_symmetry() {
    local name peer
    echo 'pyramid-enumerate --puzzle 3x3x3 --max-depth 8 --memory 1G'
    enumerate 3 --no-table --puzzle 3x3x3 --max-depth 8 --memory 1G
    plain=$seconds
    figure 'with --no-table' "$plain" s
    figure 'memory against 1G' "$bytes / 1048576 / 1024" x '<=' 1
    if has_samples; then
        peer=$(peer_layers "$PEER_SAMPLES/symm/3x3x3.tws" -F 600 8 | awk '$1 == 8 { print $3 }')
        against_peer "$peer" 4
        for name in megaminx 4x4x4 helicopter; do
            race $name 10 2
        done
    fi
    echo 'pyramid-enumerate --puzzle 3x3x3 --max-depth 9 --memory 8G'
    enumerate 1 --no-table --puzzle 3x3x3 --max-depth 9 --memory 8G
    figure "$(last_layer states) states, $(last_layer up_to_symmetry) classes" "$seconds" s
    figure 'memory against 8G' "$bytes / 1048576 / 8192" x '<=' 1
    echo "pyramid-enumerate --repaint '(1,26)' --max-depth 11"
    against_earlier 3 --no-table --repaint '(1,26)' --max-depth 11
    echo 'pyramid-enumerate --repaint scatter --max-depth 10'
    against_earlier 7 --no-table --repaint scatter --max-depth 10
}

sum_up_samples() { # label condition
    awk "\$2 != \"refused:\" && $2" "$work/samples" | sort -k 5,5g | awk -v label="$1" '
        { ratio[NR] = $5; name[NR] = $1; won += $5 > 1 }
        END { printf "  %s: faster on %d of %d; the median is %s, and the worst %s, on %s\n",
                     label, won, NR, ratio[int((NR + 1) / 2)], ratio[1], name[1] }'
}

# Each file goes to the first layer that takes twsearch 2 seconds, or to the last that it ends in 30.
bench_samples() {
    local file depth states peer
    echo "twsearch's samples: depth, its seconds, ours, and our speed against it"
    has_samples || return 0
    for file in "$PEER_SAMPLES"/{symm,main}/*.tws; do
        printf '  %-36s' "${file#"$PEER_SAMPLES"/}"
        if ! pyramid-macro show --puzzle "$file" --max-depth 0 '' >/dev/null 2>"$work/refusal"; then
            echo "refused: $(sed 's/.*line [0-9]*: //' "$work/refusal")"
            continue
        fi
        read -r depth states peer < <(peer_race "$file" 2 30)
        follow_peer "$file" "$depth" "$states" --memory 8G
        awk "BEGIN { printf \"%4d %8.3f %8.3f %8.2f\n\", $depth, $peer, $plain, $peer / $plain }"
    done | tee "$work/samples"
    echo "  $(grep -c refused: "$work/samples" || true) are refused"
    sum_up_samples samples/symm '/symm\//'
    sum_up_samples samples/main '/main\//'
    sum_up_samples 'those that take twsearch 2 s' '$3 >= 2'
}
