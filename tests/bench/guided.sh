# The parts of run.sh that time the solver with pruning tables. All are from cold, with --memory 8G.

swap_column() { # repaint column
    awk -F '\t' -v repaint="$1" -v column="$2" '$1 == repaint { print $column }' "$DATA/swap-depths.tsv"
}

swap_batch() { # repaint target
    echo "pyramid-solve --repaint '$1' on its positions of swap-depths.tsv, in one batch"
    swap_column "$1" 2 >batch
    solve 1 --repaint "$1" --batch batch --memory 8G
    awk '{ print length($0) }' ours | cmp - <(swap_column "$1" 3)
    figure "depths $(lengths ours | xargs)" "$seconds" s '<=' "$2"
    figure 'memory' "$bytes / 1e9" GB
}

one_swap_position() {
    local options=(--repaint '(1,3)' --state "$(swap_column '(1,3)' 2 | head -n 1)" --memory 8G) ours
    echo 'pyramid-solve on the first of those of (1,3), alone'
    solve 3 "${options[@]}"
    ours=$seconds
    figure "a solution of $(lengths ours) moves" "$ours" s
    has_earlier || return 0
    earlier_agrees 1 "${options[@]}"
    figure 'speed against the earlier build' "$seconds / $ours" x '>=' 3
}

# A batch of one pays for the tables, so the rest of the time is that of the other 24.
beam_solutions() { # repaint
    local options=(--repaint "$1" --memory 8G --batch) first
    echo "pyramid-solve --fast on 25 random colourings of $1, in one batch"
    pyramid-group --repaint "$1" --random 25 >batch
    head -n 1 batch >first
    solve 1 "${options[@]}" first --fast 2>/dev/null
    first=$seconds
    solve 1 "${options[@]}" batch --fast 2>/dev/null
    figure 'the first, with its tables' "$first" s
    figure 'each of the others' "($seconds - $first) / 24" s '<=' 1
    mv ours fast
    solve 1 "${options[@]}" batch --depth
    figure 'moves past the shortest, on average' \
        "$(paste fast ours | awk '{ sum += length($1) - $2 } END { print sum / NR }')" moves '<=' 1
    figure 'proving all 25 depths' "$seconds" s
}

bench_guided() (
    cd "$work"
    swap_batch '(1,3)' 75
    swap_batch '(1,4)' 60
    one_swap_position
    for repaint in '(1,3)' '(1,20)' '(1,16)'; do
        beam_solutions $repaint
    done
)

# twsearch is given up on once it has taken so many times as long. That is then a lower bound.
peer_with_8g() { # file scramble times-as-long
    local limit start=$EPOCHREALTIME
    limit=$(awk "BEGIN { print 1 + $3 * $plain }")
    timeout "$limit" twsearch -t 2 -M 8192 --nowrite --scramblealg "$2" "$1" >peer.out 2>&1 ||
        echo '  twsearch gave no solution in this time:' >&2
    awk "BEGIN { print $EPOCHREALTIME - $start }"
}

bench_cube() (
    local scramble="B L F' B L B R2 D2 B' D' B F2 L' U2 L2 B"
    cd "$work"
    echo "pyramid-solve --puzzle 3x3x3 --scramble \"$scramble\""
    solve 1 --puzzle 3x3x3 --scramble "$scramble" --memory 8G
    plain=$seconds
    figure "a solution of $(wc -w <ours) moves" "$plain" s '<=' 30
    if has_peer; then
        pyramid-group --puzzle 3x3x3 --export tws >cube.tws 2>/dev/null
        against_peer "$(peer_with_8g cube.tws "$scramble" 15)" 10
    fi
    echo 'pyramid-solve on a random cube'
    solve 1 --puzzle 3x3x3 --state "$(pyramid-group --puzzle 3x3x3 --random 1 --seed 2)" --memory 8G
    figure "a solution of $(wc -w <ours) moves" "$seconds" s '<=' 1200
)

# So many seeded moves of a file, none of which is a rotation or one of the two before.
seeded_scramble() { # file length
    awk -v length_wanted="$2" '$1 == "Move" && $2 !~ /v$/ { names[count++] = $2 }
        END { for (x = 1; made < length_wanted;) {
                  x = x * 48271 % 2147483647
                  move = names[x % count]
                  if (move == last || (move == before && count > 2)) continue
                  printf "%s%s", made++ ? " " : "", move
                  before = last
                  last = move } }' "$1"
}

# Lengthens the scramble until twsearch takes 3 s. A solve that passes 40 s is cut short there.
bench_peer() (
    local file moves scramble start peer
    cd "$work"
    echo "solving twsearch's samples: depth, its seconds, ours, and our speed against it"
    has_samples || return 0
    for file in "$PEER_SAMPLES"/symm/*.tws; do
        printf '  %-36s' "${file#"$PEER_SAMPLES"/}"
        if ! pyramid-macro show --puzzle "$file" --max-depth 0 '' >/dev/null 2>refusal; then
            echo "refused: $(sed 's/.*line [0-9]*: //' refusal)"
            continue
        fi
        for moves in {3..24} 60; do
            scramble=$(seeded_scramble "$file" "$moves")
            start=$EPOCHREALTIME
            timeout 40 twsearch -t 2 -M 8192 --nowrite --scramblealg "$scramble" "$file" >peer.out 2>&1 || true
            peer=$(awk "BEGIN { print $EPOCHREALTIME - $start }")
            awk "BEGIN { exit $peer < 3 }" && break
        done
        solve 1 --puzzle "$file" --scramble "$scramble" --memory 8G
        ! grep -q 'Found 1 solution' peer.out || grep -q "max depth $(wc -w <ours) " peer.out
        awk "BEGIN { printf \"%4d %8.3f %8.3f %8.2f\n\", $(wc -w <ours), $peer, $seconds, $peer / $seconds }"
    done | tee samples
    sum_up_samples samples/symm '/symm\//'
    sum_up_samples 'those that take twsearch 3 s' '$3 >= 3'
)
