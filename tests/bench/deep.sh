# The part of run.sh that times deep positions.

# Sets `seconds` to the time of the earlier build, once it has given the same answers as the last run.
earlier_agrees() { # times option...
    PATH=$EARLIER:$PATH OUTPUT=$work/theirs measure "$1" pyramid-solve --quiet --threads 2 "${@:2}"
    cmp "$work/ours" "$work/theirs"
}

# With no database, since the working folder has no pyramid.db.
solve() { # times option...
    PYRAMID_DB='' OUTPUT=$work/ours measure "$1" pyramid-solve --quiet --threads 2 "${@:2}"
}

lengths() { # file
    awk '{ print length($0) }' "$1" | sort -n
}

against_twsearch_from_cold() {
    local reverse='--repaint reverse --goal fixed' scramble='xU*vW*Xu*wv*Ux*Vw' tws
    echo "pyramid-solve $reverse --scramble '$scramble', from cold"
    solve 3 $reverse --scramble "$scramble"
    plain=$seconds
    figure "a solution of $(lengths "$work/ours") moves" "$plain" s
    tws=$(sed "s/./& /g; s/[XUVW]/\l&'/g; s/x/x_/g; s/\*/P/g" <<<"$scramble")
    against_peer "$(peer_solve_seconds "$reverse" "$tws")" 8
}

random_colourings() {
    local file ours
    pyramid-group --repaint scatter --random 9 >"$work/nine"
    head -n 1 "$work/nine" >"$work/one"
    for file in nine one; do
        echo "pyramid-solve --memory 4G on $file of the random colourings of scatter, from cold"
        solve 1 --repaint scatter --batch "$work/$file" --memory 4G
        ours=$seconds
        figure "depths $(lengths "$work/ours" | xargs)" "$ours" s
        figure 'memory against 4G' "$bytes / 2^32" x '<=' 1
        has_earlier || continue
        earlier_agrees 1 --repaint scatter --batch "$work/$file" --memory 4G
        speed_against_earlier "$seconds / $ours"
    done
    rm -f "$PYRAMID_DB"
}

# Each colouring has a process of its own, so every time is from cold.
fast_solutions() { # repaint
    local state ours=() theirs=() options
    echo "pyramid-solve --fast on 25 random colourings of $1"
    : >"$work/fast"
    for state in $(pyramid-group --repaint "$1" --random 25); do
        options=(--fast --repaint "$1" --state "$state")
        solve 1 "${options[@]}" 2>/dev/null
        cat "$work/ours" >>"$work/fast"
        ours+=("$seconds")
        [[ -z ${EARLIER:-} ]] || PATH=$EARLIER:$PATH solve 1 "${options[@]}" 2>/dev/null
        theirs+=("$seconds")
    done
    figure 'longest' "$(lengths "$work/fast" | tail -n 1)" moves '<=' 25
    figure 'median' "$(median $(lengths "$work/fast"))" moves '<=' 23
    figure 'median time' "$(median "${ours[@]}")" s
    has_earlier || return 0
    speed_against_earlier "$(median "${theirs[@]}") / $(median "${ours[@]}")"
}

contest_instance() {
    local instance=(--repaint scatter --scramble "(xU*vW*Xu*)'") ours ratios=() round
    echo 'pyramid-solve on a contest instance, with no database'
    solve 101 "${instance[@]}"
    figure "a solution of $(lengths "$work/ours") moves" "1000 * $seconds" ms
    figure 'memory' "$bytes / 1e6" MB '<=' 20
    has_earlier || return 0
    for round in {1..21}; do
        solve 21 "${instance[@]}"
        ours=$seconds
        PYRAMID_DB='' earlier_agrees 21 "${instance[@]}"
        ratios+=("$(awk "BEGIN { print $seconds / $ours }")")
    done
    speed_against_earlier "$(median "${ratios[@]}")"
}

bench_deep() (
    cd "$work"
    against_twsearch_from_cold
    random_colourings
    for repaint in scatter shift reverse; do
        fast_solutions $repaint
    done
    contest_instance
    echo 'pyramid-db estimate on scatter, from a run of depth 6'
    enumerate 1 --repaint scatter --max-depth 6
    measure 1 pyramid-db estimate scatter --quiet --threads 2 --memory 4G
    figure 'with 100 samples' "$seconds" s
    figure 'random reads of 1 GiB a second, for scale' "$("$BUILD/tests/bench/reads" 2 1G)" /s
)
