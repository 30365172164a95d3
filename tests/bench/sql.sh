# The extension, in the stock shell. Part of run.sh.

in_shell() { # times sql
    OUTPUT=$work/answer OMP_NUM_THREADS=2 measure "$1" sqlite3 -cmd ".load '$BUILD/lib/pyramid.so'" "$PYRAMID_DB" "$2"
}

answer_is() { # expected
    [[ $(cat "$work/answer") == "$1" ]] || { echo "the answer is $(cat "$work/answer"), not $1" >&2 && exit 1; }
}

# The test is one that every row passes, so that the count shows that all were listed.
listing() { # run depth target
    local rows ours
    rows=$(sqlite3 "$PYRAMID_DB" "SELECT classes FROM depth_distribution WHERE run = '$1' AND depth = $2")
    in_shell 5 "SELECT count(*) FROM pyramid_states('$1', $2) WHERE substr(state, 28) <> 'z'"
    answer_is "$rows"
    ours=$seconds
    figure "the $rows classes at depth $2" "$ours" s
    figure '  memory' "$bytes / 1e6" MB
    [[ -n $3 ]] || return 0
    in_shell 5 "SELECT count(*) FROM generate_series(1, $rows) WHERE substr(value, 28) <> 'z'"
    figure '  time against generate_series' "$ours / $seconds" x '<=' "$3"
}

bench_sql() {
    local count=100000 few
    echo 'pyramid_states and pyramid_depth, on twist-and-flip'
    enumerate 1 --repaint twist-and-flip
    listing twist-and-flip 9 10
    in_shell 3 "SELECT count(*) FROM (SELECT state FROM pyramid_states('twist-and-flip', 12) LIMIT 1000)"
    few=$bytes
    listing twist-and-flip 12 ''
    figure '  memory against its first 1,000 rows' "$bytes / $few" x '<=' 1.1

    pyramid-group --repaint twist-and-flip --random $count >"$work/states"
    sqlite3 "$PYRAMID_DB" 'CREATE TABLE mine (state)' ".import '$work/states' mine"
    in_shell 5 "SELECT count(pyramid_depth('twist-and-flip', state)) FROM mine"
    answer_is $count
    figure "depths of $count random states, a second" "$count / $seconds" /s '>=' 30000
    figure '  memory' "$bytes / 1e6" MB

    echo 'pyramid_states, on shift to depth 8'
    enumerate 1 --repaint shift --max-depth 8
    listing shift 8 10
}
