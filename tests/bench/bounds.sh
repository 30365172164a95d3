# The part of run.sh that bounds the greatest depths of the four largest complete swaps, as if they were not known.

bound_known_swap() { # repaint truth
    local start=$SECONDS
    echo "pyramid-db hunt and bound on $1, whose greatest depth is $2"
    rm -f "$PYRAMID_DB"*
    pyramid-enumerate --repaint "$1" --max-depth 5 --quiet >/dev/null
    pyramid-db hunt "$1" --time-limit 60 --quiet >/dev/null
    pyramid-db bound "$1" --time-limit 530 --quiet >/dev/null
    figure 'the lower bound' "$(sqlite3 "$PYRAMID_DB" 'SELECT diameter_at_least FROM runs')" moves '>=' $(($2 - 1))
    figure 'the upper bound' "$(sqlite3 "$PYRAMID_DB" 'SELECT diameter_at_most FROM runs')" moves '<=' $(($2 + 2))
    figure 'both' $((SECONDS - start)) s '<=' 600
}

bench_bounds() (
    export PYRAMID_DB=$work/bounds.db
    bound_known_swap '(1,5)' 24
    bound_known_swap '(1,6)' 24
    bound_known_swap '(1,7)' 23
    bound_known_swap '(1,26)' 23
    rm -f "$PYRAMID_DB"*
)
