# How quick and how strong pyramid-judge is, against programs that share no code with it.
CONTESTANTS=$(dirname "$0")/../judge

# The share of random members of a family that the default suite defeats.
share_defeated() { # label target count option...
    local member defeated=0
    while read -r -a member; do
        pyramid-judge stress "$work/suite" --stop-early --run-limit 60 --memory-limit 4G -- \
            "$work/contestant" "${member[@]}" </dev/null >"$work/table" 2>/dev/null || true
        if grep -q ' WA ' "$work/table"; then defeated=$((defeated + 1)); fi
    done < <(awk -v count="$3" -v seed=2 "${@:4}" -f "$CONTESTANTS/members.awk")
    figure "$1, of $3" "100 * $defeated / $3" % ${2:+'>=' "$2"}
}

time_to_hack() { # fault...
    local status=0 TIMEFORMAT=%R
    { time pyramid-judge hack --quiet --threads 2 --out "$work/hacks" -- \
        "$work/contestant" balanced classes 'xuvwXUVW*' "$@" >/dev/null 2>&1 || status=$?; } 2>"$work/time"
    ((status == 1)) || echo "  hack exited with $status, and so did not break the next"
    figure "hack: $*" "$(cat "$work/time")" s '<=' 30
}

bench_judge() {
    echo 'pyramid-judge'
    cc -O2 -o "$work/contestant" "$CONTESTANTS/contestant.c"
    timed gen 60 pyramid-judge gen --threads 2 --out "$work/suite"
    time_to_hack omit 6 11 22 26
    time_to_hack omit 21 26 27 36
    time_to_hack fold 33 34 35 36 1 2 3 4
    time_to_hack hash 1000003 4294967296
    share_defeated 'keys that omit' 95 200 -v family=omit
    share_defeated 'keys that fold' 95 200 -v family=fold
    share_defeated 'hashes modulo 2^32' 90 200 -v family=hash -v naming=classes
    share_defeated 'forbidden pairs' 95 200 -v family=pair
    share_defeated 'caps on re-paints' 95 200 -v family=cap
    share_defeated 'bounds that overestimate' 95 200 -v family=bound
    share_defeated 'hashes modulo 1e9 + 7' '' 100 -v family=hash -v naming=classes -v modulus=1000000007
    share_defeated 'hashes modulo 2^32 - 5' '' 100 -v family=hash -v naming=classes -v modulus=4294967291
    share_defeated 'keys that omit, meetings checked' '' 100 -v family=omit -v naming=classes -v search=checked
    share_defeated 'keys that fold, meetings checked' '' 100 -v family=fold -v naming=classes -v search=checked
}
