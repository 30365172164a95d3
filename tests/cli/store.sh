# The database: its views, pyramid-db, and what happens when things go wrong.

test_the_obvious_query_gives_the_right_answer() {
    local name
    for name in shift identity tip-cross tip-twist; do
        enumerate --repaint $name --max-depth 2
    done
    same "$(sql 'SELECT run FROM runs ORDER BY reachable' | xargs)" 'identity tip-twist tip-cross shift'
    same "$(sql 'SELECT count(*) FROM runs WHERE reachable > 1e9')" 2
    same "$(sql "SELECT typeof(reachable), reachable_exact, typeof(classes), classes, diameter IS NULL
                 FROM runs WHERE run = 'shift'")" 'real|21452752266265320000|integer|893864677761055000|1'
    enumerate
    same "$(sql "SELECT sum(states), max(cumulative_states), round(sum(fraction), 9)
                 FROM depth_distribution WHERE run = 'identity'")" '22394880|22394880|1.0'
    same "$(sql 'SELECT run, count(*), max(is_antipode) FROM hardest GROUP BY run' | xargs)" \
        'identity|32|1 shift|65|0 tip-cross|62|0 tip-twist|63|0'
}

test_list_export_and_remove() {
    enumerate --repaint shift --max-depth 1 --name 'a,"b"'
    enumerate --repaint shift --max-depth 1 --name alias
    enumerate
    pyramid-db list >out
    grep -q '^identity .* 11 *complete' out
    grep -q '^alias .*partial.*alias of a,"b"' out
    pyramid-db export instances >out.csv
    same "$(sqlite3 :memory: '.import --csv out.csv t' 'SELECT run, state, input FROM t')" \
        "$(sql 'SELECT run, state, input FROM instances')"
    pyramid-db export runs --format json --run 'a,"b"' >out
    same "$(sqlite3 :memory: "SELECT json_extract(CAST(readfile('out') AS TEXT), '\$[0].run', '\$[0].reachable', '\$[0].diameter')")" \
        '["a,\"b\"","21452752266265320000",null]'
    refuses 2 'no run named nope' pyramid-db remove identity nope
    refuses 2 'there is no view' pyramid-db export chunk
    local size
    size=$(wc -c <pyramid.db)
    pyramid-db remove identity 'a,"b"' --quiet
    same "$(sql 'SELECT run, alias_of FROM runs')" 'alias|'
    (($(wc -c <pyramid.db) < size - 500000))
    pyramid-db verify >out
    pyramid-db remove alias --quiet
    same "$(sql 'SELECT count(*) FROM chunk; SELECT count(*) FROM layer; SELECT count(*) FROM run_position' | xargs)" '0 0 0'
    refuses 4 'there is no database' pyramid-db list --db none.db
}

refused_by_all() { # file message
    cp "$1" copy
    refuses 4 "$1 $2" pyramid-enumerate --db "$1" --max-depth 2
    refuses 4 "$1 $2" pyramid-solve --db "$1" --scramble xu
    refuses 4 "$1 $2" pyramid-db list --db "$1"
    refuses 4 "$1 $2" pyramid-db remove identity --db "$1"
    cmp "$1" copy
    same "$(ls "$1"*)" "$1"
}

test_other_files_are_refused_and_left_untouched() {
    enumerate
    echo 'some notes' >text
    refused_by_all text 'is not a pyramid database'
    sqlite3 other 'PRAGMA journal_mode = WAL; CREATE TABLE t (x)' >out
    refused_by_all other 'is not a pyramid database'
    cp pyramid.db newer
    sqlite3 newer 'PRAGMA user_version = 99'
    refused_by_all newer 'comes from a newer version'
    head -c 500000 pyramid.db >cut
    refused_by_all cut 'is damaged'
    head -c $(($(wc -c <pyramid.db) - 9)) pyramid.db >clipped
    refused_by_all clipped 'is damaged'
    head -c 50 pyramid.db >stub
    refused_by_all stub 'is damaged'
    : >empty
    enumerate --db empty --max-depth 1
    same "$(PYRAMID_DB=empty layers identity)" '1 8'
}

test_verify_notices_each_kind_of_tampering() {
    enumerate --repaint edge-flip
    mv pyramid.db sound.db
    tampered() { # change message
        cp sound.db pyramid.db
        sql "$1"
        refuses 4 "$2" pyramid-db verify
        grep -q 'run edge-flip' err
    }
    tampered 'UPDATE layer SET classes = 61 WHERE depth = 2' 'fail their checksum'
    tampered "UPDATE run SET reachable = '5'" 'fail their checksum'
    tampered 'DELETE FROM part WHERE number = 4' 'fail their checksum'
    tampered 'UPDATE chunk SET data = zeroblob(length(data)) WHERE id = (SELECT max(id) FROM chunk)' 'fails its checksum'
    tampered 'DELETE FROM chunk WHERE id = (SELECT max(id) FROM chunk)' 'is missing'
    tampered "UPDATE run_position SET solution = 'xuxuxuxuxux' WHERE role = 'hardest'" 'fails when replayed'
    tampered "UPDATE run_position SET solutions = '3' WHERE role = 'hardest'" 'number of solutions'
    tampered "UPDATE run_position SET depth = 10 WHERE role = 'hardest'" 'is not at depth 10'
    pyramid-db remove edge-flip --quiet
}

test_verify_notices_what_the_shell_has_deleted() {
    enumerate --repaint shift --max-depth 3
    sql 'DROP VIEW hardest'
    refuses 4 'the view hardest is missing' pyramid-db verify
    pyramid-db export hardest >rows
    sql 'DELETE FROM run'
    refuses 4 'a run that is gone' pyramid-db verify
    enumerate --repaint mirror --max-depth 2
    pyramid-db verify >verified
    same "$(sql 'SELECT DISTINCT run, depth FROM hardest; SELECT count(DISTINCT owner) FROM part' | xargs)" 'mirror|2 1'
}

test_verify_says_how_much_of_a_run_without_a_table_it_checked() {
    enumerate --repaint shift --max-depth 7 --no-table --hardest 5
    pyramid-db verify --json >verified 2>err
    grep -q 'only the first 6 of its 8 layers' err
    same "$(json '[0].layers_recounted' <verified)" 6
}

test_what_a_user_has_altered_is_not_called_damage() {
    enumerate --max-depth 2
    sql "CREATE TABLE note (run INTEGER REFERENCES run, text); INSERT INTO note VALUES (1, 'mine')"
    refuses 4 "not pyramid's" pyramid-db remove identity
    pyramid-db verify >verified
    sql 'ALTER TABLE part RENAME TO parts'
    refuses 4 'does not have the tables that pyramid made' pyramid-solve --scramble xu
}

test_exported_text_is_never_a_formula() {
    local name
    for name in =1+1 +1 -1 @a; do enumerate --repaint shift --max-depth 1 --name="$name"; done
    pyramid-db export depth_distribution >rows
    same "$(cut -d , -f 1 rows | uniq | tr '\n' ' ')" "run '=1+1 '+1 '-1 '@a "
    same "$(sed -n 2p rows | cut -d , -f 8)" "$(awk 'BEGIN { printf "%.15g", 1 / 893864677761055000 }')"
    same "$(pyramid-db export runs --json | json '[0].run')" =1+1
}

test_a_flipped_byte_never_gives_a_wrong_answer() {
    local engine size trial status refusals=0
    for engine in dense sparse; do
        rm -f pyramid.db
        enumerate --engine $engine --max-depth 7 --hardest 30
        sql 'SELECT input FROM instances' >batch
        sql 'SELECT solution FROM instances' >expected
        size=$(wc -c <pyramid.db)
        for ((trial = 1; trial <= 20; trial++)); do
            cp pyramid.db hurt.db && flip_byte hurt.db $((trial * 2654435761 % size))
            status=0
            pyramid-solve --db hurt.db --batch batch >out 2>err || status=$?
            if ((status == 0)); then cmp out expected; else same $status 4; refusals=$((refusals + 1)); fi
        done
    done
    ((refusals > 0))
}

# Starts a run whose last layer is slow for want of memory, and waits until it is near that layer.
start_long_run() {
    pyramid-enumerate --repaint scatter --max-depth 9 --memory 36M --threads 2 --hardest 5 "$@" >long.out 2>long.err &
    pid=$!
    trap 'kill -9 $pid 2>/dev/null || true' EXIT
    await $pid '^depth 7:' long.err
}

test_ctrl_c_keeps_the_finished_layers() {
    local status=0 depth
    start_long_run
    kill -INT $pid
    wait $pid || status=$?
    same $status 3
    grep -q '^partial' long.out
    depth=$(sql 'SELECT depth_searched FROM runs WHERE NOT complete AND table_depth = depth_searched')
    ((depth >= 7))
    same "$(layers scatter)" "$(reference_layers scatter any "$depth")"
    same "$(sql 'SELECT DISTINCT depth FROM hardest')" "$depth"
    pyramid-db verify >out
    same "$(ls pyramid*)" pyramid.db
}

test_readers_and_other_writers_carry_on_during_a_run() {
    local seen round
    start_long_run
    for round in 1 2 3 4 5 6 7 8; do
        seen=$(sqlite3 pyramid.db "SELECT group_concat(classes, ' ') FROM depth_distribution")
        same "$seen" "$(reference_layers scatter any $(($(wc -w <<<"$seen") - 1)))"
    done
    same "$(pyramid-solve --repaint scatter --scramble xu)" UX
    enumerate --repaint mirror --max-depth 3
    refuses 3 'another process is working on run scatter' pyramid-enumerate --repaint scatter --max-depth 9 --memory 36M
    refuses 3 'another process' pyramid-db remove scatter
    kill -9 $pid && wait $pid || true
    pyramid-db verify >out
    enumerate --repaint scatter --max-depth 7
    same "$(layers scatter | cut -d ' ' -f 1-8)" "$(reference_layers scatter any 7)"
}

test_a_failed_write_loses_nothing() {
    enumerate --repaint shift --max-depth 4
    refuses 4 'pyramid.db' bash -c 'ulimit -f 3000; pyramid-enumerate --repaint shift --max-depth 7 --quiet'
    refuses 4 'File too large' bash -c 'ulimit -f 1000; pyramid-enumerate --repaint edge-flip --engine dense --db d.db'
    pyramid-db verify >out
    enumerate --repaint shift --max-depth 7
    same "$(layers shift)" "$(reference_layers shift any 7)"
}

test_a_finished_database_is_one_plain_file() {
    enumerate --max-depth 3 --db 'file:odd?name'
    same "$(ls file*)" 'file:odd?name'
    same "$(sqlite3 './file:odd?name' 'PRAGMA journal_mode')" delete
}

test_many_writers_can_start_on_a_new_file_at_once() {
    local seed pids=()
    for seed in 1 2 3 4 5 6 7 8; do
        pyramid-enumerate --repaint random:$seed --max-depth 4 --quiet >out$seed &
        pids+=($!)
    done
    for seed in "${pids[@]}"; do wait "$seed"; done
    same "$(sql 'SELECT count(*) FROM runs WHERE table_depth = 4')" 8
    pyramid-db verify >out
}

test_a_long_search_does_not_keep_writers_out() {
    enumerate --repaint scatter --max-depth 4
    printf '%s\n' "$SOLVED" abcdabcdabcdabcdabcdabcdabcdabcdabcd >batch
    pyramid-solve --repaint scatter --memory 24M --threads 1 --batch batch --verbose >long.out 2>long.err &
    pid=$!
    trap 'kill -9 $pid 2>/dev/null || true' EXIT
    await $pid 'depth 0' long.err
    enumerate --repaint scatter --max-depth 5
    kill -0 $pid
}

test_a_read_only_folder_can_be_queried() {
    become_ordinary
    mkdir shelf
    enumerate --db shelf/pyramid.db --max-depth 3
    shelve pyramid-solve
    chmod -R a+rX,a-w shelf
    cd shelf
    same "$("${user[@]}" sqlite3 -init /dev/null pyramid.db 'SELECT depth_searched FROM runs')" 3
    same "$("${user[@]}" ${RUNNER:-} ./pyramid-solve --scramble xu --stored-only)" UX
}
