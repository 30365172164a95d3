# The extension, in the stock sqlite3 shell and in Python.
RELEASE=$ROOT/tests/release
. "$RELEASE/helpers.sh"

# The shell's own status for an SQL error is 1, or SQLite's code for it. A crash is neither.
sql_error() { # text sql...
    local status=0
    query "${@:2}" >out 2>err || status=$?
    ((status > 0 && status < 30)) || fail "${*:2}: exit $status: $(cat err)"
    grep -qF -- "$1" err || fail "${*:2}: no '$1' in: $(cat err)"
}

python_test() { # name argument...
    python3 "$ROOT/tests/cli/extension.py" "$EXTENSION" "$@"
}

# Every run's listing has its layers, with no state twice, and each state is its own class.
check_listings() {
    query "CREATE TEMP TABLE listed AS
               SELECT r.run, state, depth FROM runs r, pyramid_states(r.run) WHERE alias_of IS NULL;
           SELECT run, depth, count(*), count(DISTINCT state) FROM listed GROUP BY 1, 2;
           SELECT count(*) FROM (SELECT * FROM listed GROUP BY run, state HAVING count(*) > 1);
           SELECT count(*) FROM listed WHERE rowid % 97 = 1
               AND (pyramid_class(run, state) <> state OR pyramid_depth(run, state) IS NOT depth);
           SELECT count(*) FROM instances i LEFT JOIN listed l USING (run, state, depth)
               WHERE l.run IS NULL AND layer_classes NOT NULL AND run <> 'alias'" >listed
    sql "SELECT run, depth, d.classes, d.classes FROM depth_distribution d JOIN runs USING (run)
         WHERE alias_of IS NULL ORDER BY 1, 2; VALUES (0), (0), (0)" | diff - listed
}

test_the_functions_answer_as_the_tools_do() {
    prepare_hosts
    enumerate --repaint shift --max-depth 2
    enumerate --repaint edge-flip --hardest 20
    enumerate --puzzle quadrants --max-depth 3 --no-table
    same "$(query "SELECT pyramid_depth('shift', s), pyramid_solve('shift', s), pyramid_solutions('shift', s)
                   FROM (SELECT '$EXAMPLE' AS s)")" "3|u*W|$(pyramid-solve --db none --repaint shift --state $EXAMPLE --count)"
    printf '%s\n%s\n' $EXAMPLE "$SHIFT" >input
    same "$(query "SELECT pyramid_apply('shift', '$EXAMPLE', 'x u * W')")" "$(play_out input <(echo 'xu*W'))"
    same "$(query "SELECT pyramid_apply('quadrants', 123456789, 'aB'), pyramid_depth('quadrants', $(quadrant_board abcda))")" \
        "$(quadrant_board aB)|$(pyramid-solve --db none --puzzle quadrants --scramble abcda --depth)"
    same "$(query "SELECT count(*), sum(pyramid_depth(run, state) = depth AND pyramid_solve(run, state) = solution
                                        AND pyramid_solutions(run, state) = optimal_solutions)
                   FROM instances WHERE run = 'edge-flip'" | tr '|' '\n' | uniq | wc -l | xargs)" 1

    local renamed
    renamed=$(sql "SELECT state FROM hardest WHERE run = 'edge-flip' LIMIT 1" | tr abcd CADB)
    same "$(query "SELECT count(*) FROM hardest WHERE state = '$renamed';
                   SELECT depth FROM hardest WHERE run = 'edge-flip' AND state = pyramid_class(run, '$renamed')" | xargs)" '0 11'
    same "$(query "SELECT quote(pyramid_depth(r, s)), quote(pyramid_solve(r, s)), pyramid_solutions(r, s)
                   FROM (SELECT '(3,9)' AS r, '$(swap_stickers $SOLVED 1 7)' AS s)")" 'NULL|NULL|0'
    same "$(query "SELECT quote(pyramid_solve('shift', 'solved')), quote(pyramid_depth(NULL, 'x')),
                          quote(pyramid_apply('shift', 'solved', NULL)), count(*) FROM pyramid_states(NULL)")" "''|NULL|NULL|0"
}

test_a_bad_argument_is_an_error_that_names_its_cause() {
    prepare_hosts
    enumerate --repaint shift --max-depth 2
    sql_error 'pyramid_depth: the colouring has 3 stickers' "SELECT pyramid_depth('shift', 'abc')"
    sql_error 'has no run named mine' "SELECT pyramid_class('mine', '$SOLVED')"
    sql_error 'has no run with the re-paint (1,2)' "SELECT * FROM pyramid_states('(2 1)')"
    sql_error 'pyramid_apply: ' "SELECT pyramid_apply('shift', '$SOLVED', 'xq')"
    sql_error 'holds a NUL' "SELECT pyramid_solve('shift', '$SOLVED' || char(0) || 'x')"
    sql_error 'name a run' 'SELECT * FROM pyramid_states'
    sql_error 'whole number' "SELECT * FROM pyramid_states('shift', 1.5)"
    sql_error 'whole number' "SELECT * FROM pyramid_states('shift', -1)"
    sql_error 'is partial, and ends at depth 2' "SELECT * FROM pyramid_states('shift', 3)"
    PYRAMID_MEMORY=lots sql_error PYRAMID_MEMORY "SELECT pyramid_depth('shift', 'solved')"
    PYRAMID_DB=:memory: sql_error 'is not a pyramid database' "SELECT pyramid_depth('shift', 'solved')"
}

# Two dials that are each n steps from home have (2n choose n) shortest solutions.
test_a_count_past_the_integers_stays_exact() {
    prepare_hosts
    awk 'BEGIN { print "stickers 140"; for (m = 0; m < 2; m++) { printf "move %c (", 65 + m
        for (i = 1; i <= 70; i++) printf "%d%s", 70 * m + i, i < 70 ? "," : ")\n" } }' >dials.txt
    enumerate --puzzle dials.txt --metric forward --name dials --hardest 1 --samples 0
    same "$(query "SELECT typeof(n), n FROM (SELECT pyramid_solutions('dials', pyramid_apply('dials', 'solved', column1)) AS n
                                             FROM (VALUES ('A40 B40'), ('A35 B35')))" | xargs)" \
        'integer|118264581564861424 text|112186277816662845432'
}

test_every_encoding_and_engine_lists_each_class_once() {
    prepare_hosts
    enumerate --repaint shift --max-depth 4 --engine sparse --name keys
    enumerate --repaint edge-flip --moves 'x,u,*' --max-depth 7 --engine dense --name halves
    enumerate --puzzle pancake:7 --engine dense --name cosets
    enumerate --puzzle 2x2x2 --moves U,R --max-depth 8 --engine dense --name twists
    enumerate --puzzle "$RELEASE/puzzles/one-way.txt" --engine dense --name depths
    enumerate --puzzle pyraminx --max-depth 3 --engine sparse --name pieces
    enumerate --repaint scatter --from solved --max-depth 3 --name forward
    enumerate --moves x,u --no-table --name bare
    same "$(sql 'SELECT DISTINCT encoding FROM run ORDER BY 1' | xargs)" 'keys matrix-depth matrix-mod3'
    check_listings
}

test_format_1_is_listed_and_solved_in_a_read_only_folder() {
    prepare_hosts
    become_ordinary
    unpack_release
    rm -r puzzles
    cp pyramid.db before.db
    check_listings
    cmp pyramid.db before.db
    mkdir shelf
    cp pyramid.db "$EXTENSION" shelf
    chmod -R a+rX,a-w shelf
    same "$("${user[@]}" sqlite3 -cmd '.load shelf/pyramid' shelf/pyramid.db \
        "SELECT pyramid_solve('keys', '$EXAMPLE'), count(*) FROM pyramid_states('no-table', 4)")" \
        "u*W|$(reference_layers reverse any 4 | cut -d ' ' -f 5)"
}

test_constraints_give_the_rows_that_a_plain_table_gives() {
    local condition
    prepare_hosts
    enumerate --moves x,u --name small
    query "CREATE TABLE plain (state TEXT, depth INTEGER); INSERT INTO plain SELECT * FROM pyramid_states('small')"
    while read -r condition; do
        same "$condition: $(query "SELECT count(*), total(depth) FROM pyramid_states('small') WHERE $condition")" \
            "$condition: $(sql "SELECT count(*), total(depth) FROM plain WHERE $condition")"
    done <<END
depth = 4
depth = '4'
depth = 4.5
depth > 2.5 AND depth < 6
depth >= 3 AND depth >= 5 AND depth <= 7.9
depth IN (1, 5, 99)
depth < 'x'
depth > 'x'
depth > -1e300 AND depth < 1e300
depth = NULL
depth = 1 OR depth > 8 OR state = '$SOLVED'
state = '$SOLVED'
state = '$SOLVED' AND depth > 0
state = upper('$SOLVED')
state = upper('$SOLVED') COLLATE NOCASE
state IN ('abc', '$EXAMPLE', '$(tr ab ba <<<$SOLVED)')
state IN (SELECT state FROM instances) AND depth BETWEEN 2 AND 5
END
    same "$(query "SELECT group_concat(depth, ' ') FROM (SELECT DISTINCT depth FROM pyramid_states('small')
                   WHERE depth IN (3, 1, 2) ORDER BY depth DESC)")" '3 2 1'
    same "$(query "SELECT count(*) FROM pyramid_states('small', 2) a, pyramid_states('small', a.depth + 1) b")" \
        "$(sql 'SELECT sum(depth = 2) * sum(depth = 3) FROM plain')"
}

test_a_layer_that_does_not_fit_is_refused_unless_it_is_never_reached() {
    prepare_hosts
    enumerate --repaint shift --max-depth 8 --no-table --hardest 1
    export PYRAMID_MEMORY=16M
    sql_error 'it may need' "SELECT count(*) FROM pyramid_states('shift', 8)"
    same "$(query "SELECT count(*) FROM pyramid_states('shift') WHERE depth <= 2;
                   SELECT max(depth) FROM (SELECT depth FROM pyramid_states('shift') ORDER BY depth LIMIT 76)" | xargs)" '75 3'
    refuses 3 'it may need' pyramid-db states shift --scratch /proc
    [[ ! -s out ]]
}

test_a_matrix_is_walked_where_its_layer_cannot_be_computed() {
    enumerate --repaint edge-flip --engine dense --hardest 1
    pyramid-db states edge-flip --depth 5 | sort >computed
    pyramid-db states edge-flip --depth 5 --memory 10500K 2>err | sort | cmp - computed
    grep -q slowly err
    same "$(sort -u computed | wc -l | xargs)" "$(reference_layers edge-flip any 5 | cut -d ' ' -f 6)"
}

test_the_tool_prints_states_as_text_csv_or_json() {
    enumerate --repaint '(1,10)' --max-depth 3
    pyramid-db states '(1,10)' >states 2>err
    grep -q 'is partial' err
    pyramid-solve --run '(1,10)' --batch --depth states | uniq -c | awk '{ print $1 }' | xargs >counted
    same "$(cat counted)" "$(layers "$(sql 'SELECT run FROM runs')")"
    same "$(pyramid-db states '(1,10)' --depth 0 --format csv | xargs)" "state,depth $SOLVED,0"
    same "$(pyramid-db states '(1,10)' --depth 2 --json | json '[0].depth')" 2
    refuses 3 'ends at depth 3' pyramid-db states '(1,10)' --depth 4
    refuses 2 'name the run' pyramid-db states
    refuses 2 'list takes no --depth' pyramid-db list --depth 1
    enumerate --moves x --name one
    same "$(pyramid-db states one --depth 7 --json)" '[]'
}

test_the_shell_of_an_installed_copy_has_the_extension() {
    local prefix="$PWD/a \"stage\"/p"
    prepare_hosts
    make -s -C "$ROOT" -o all install BUILD="$BUILD" DESTDIR="$PWD/stage" PREFIX=/p
    mv stage 'a "stage"'
    ln -s "$prefix/bin/pyramid-db" linked
    enumerate --repaint shift --max-depth 2 --db ./-file:odd.db
    export PYRAMID_DB=-file:odd.db
    same "$(./linked shell "SELECT pyramid_solve('shift', '$EXAMPLE')" 'SELECT 7' | xargs)" 'u*W 7'
    same "$(echo "SELECT count(*) AS n FROM pyramid_states('shift');" | ./linked shell --json)" '[{"n":75}]'
    refuses 1 'no run named' ./linked shell "SELECT pyramid_depth('x', 'solved')"
    refuses 4 'there is no database' ./linked shell --db absent.db 'SELECT 1'
    mv -- -file:odd.db pyramid.db
    EXTENSION=$prefix/lib/pyramid.so python_test answers
    rm "$prefix/lib/pyramid.so"
    refuses 4 'the extension is missing' ./linked shell --db pyramid.db 'SELECT 1'
}

test_the_extension_exports_its_entry_and_links_no_sqlite() {
    command -v readelf >/dev/null || skip 'there is no readelf'
    readelf -W --dyn-syms -d "$BUILD/lib/pyramid.so" >symbols
    same "$(grep -o -e 'sqlite[a-z0-9_.]*' -e ' pyr_[a-z_]*' symbols)" sqlite3_pyramid_init
}

test_the_python_in_the_manual_works() {
    prepare_hosts
    enumerate
    ln -s "$BUILD" build
    sed -n '/^```python$/,/^```$/p' "$ROOT/docs/extension.md" | grep -v '^```' | python3 >out
    same "$(grep -o '[0-9]*)' out | tr -d ')' | xargs)" "$(reference_layers identity any)"
}

test_python_gets_answers_and_its_connection_is_only_read() {
    prepare_hosts
    enumerate --repaint shift --max-depth 2
    python_test answers
    python_test only_reads
}

test_a_connection_sees_runs_come_deepen_and_go() {
    prepare_hosts
    enumerate --repaint shift --max-depth 2
    python_test follows_changes $(reference_layers shift any 4)
}

test_queries_are_answered_while_a_run_is_writing() {
    prepare_hosts
    enumerate --repaint edge-flip --max-depth 3 --engine dense --hardest 1
    python_test reads_beside_a_writer $(reference_layers edge-flip any)
}

test_a_search_and_a_listing_obey_an_interrupt() {
    prepare_hosts
    enumerate --repaint scatter --max-depth 6 --hardest 1
    export PYRAMID_MEMORY=200M OMP_NUM_THREADS=3
    bounded python3 "$ROOT/tests/cli/extension.py" "$EXTENSION" obeys_interrupts "$(pyramid-group --repaint scatter --random 1)"
}

# A helper thread that read through the host's connection would wait for its lock for ever.
test_a_search_meets_a_table_that_does_not_fit_in_memory() {
    local memory state
    prepare_hosts
    enumerate --repaint scatter --max-depth 7 --hardest 1
    state=$(query "SELECT pyramid_apply('scatter', 'solved', '(xU*vW*Xu*wv*Ux)' || char(39))")
    pyramid-solve --repaint scatter --state "$state" >expected
    for memory in 15M 64M; do
        bounded pyramid-db shell --memory $memory --threads 3 "SELECT pyramid_solve('scatter', '$state')" | cmp - expected
    done
}

test_a_damaged_or_hostile_file_gives_an_error() {
    local change text ask="SELECT pyramid_solve('shift', '$EXAMPLE'), count(*) FROM pyramid_states('shift')"
    prepare_hosts
    enumerate --repaint shift --max-depth 4
    same "$(query "CREATE TEMP TABLE run (x); CREATE TEMP TABLE chunk (x); $ask")" 'u*W|3989'
    mv pyramid.db good.db
    while IFS=$'\t' read -r text change; do
        cp good.db pyramid.db
        sql "$change"
        sql_error "$text" "$ask"
    done <<END
fails its checksum	UPDATE chunk SET data = zeroblob(length(data))
is missing	DELETE FROM chunk
fail their checksum	UPDATE run SET puzzle = '/dev/stdin', repaint = NULL
fail their checksum	UPDATE part SET size = 1 << 60
makes no sense	UPDATE run SET depth_searched = -1
fewer layers	DELETE FROM layer WHERE depth = 2
newer version	PRAGMA user_version = 99
not a pyramid database	PRAGMA application_id = 1
does not have the tables	DROP TABLE part
does not have the tables	DROP TABLE chunk; CREATE VIEW chunk AS SELECT 1 AS id, 2 AS checksum, pyramid_solve('shift', 'solved') AS data
END
    cp good.db pyramid.db
    sql "DROP TABLE survey_member; CREATE VIEW survey_member AS
         SELECT 's' AS survey, 1 AS kind, pyramid_solve('(1,2)', 'solved') AS repaint_cycles;
         INSERT INTO surveyed VALUES (1, 's', 1, 1, 1, 0)"
    sql_error 'does not have the tables' "SELECT pyramid_depth('(1,2)', 'solved')"
    head -c 200000 good.db >pyramid.db
    sql_error malformed "$ask"
}

test_a_name_that_an_attached_file_gives_to_another_run_is_refused() {
    local ask
    prepare_hosts
    enumerate --repaint shift --name a --max-depth 3
    enumerate --repaint edge-flip --name a --max-depth 3 --db other.db
    enumerate --repaint shift --name a --max-depth 2 --db shallow.db
    enumerate --repaint reverse --name b --max-depth 1 --db apart.db
    sqlite3 other.db "CREATE VIEW mine AS SELECT pyramid_depth('a', '$EXAMPLE')"
    for ask in "other.pyramid_states('a', 3)" other.mine; do
        sql_error 'names different runs in the main database and in other' "ATTACH 'other.db' AS other; SELECT * FROM $ask"
    done
    sql_error 'names different runs' "ATTACH 'shallow.db' AS other; SELECT count(*) FROM other.pyramid_states('a')"
    same "$(query "ATTACH 'shallow.db' AS one; ATTACH 'apart.db' AS two; SELECT pyramid_depth('a', '$EXAMPLE')")" 3
    PYRAMID_DB=other.db sql_error 'unsafe use' 'PRAGMA trusted_schema = OFF; SELECT * FROM mine'
}

test_nothing_is_remembered_of_data_that_is_gone() {
    prepare_hosts
    enumerate --repaint shift --name a --max-depth 3 --engine sparse
    enumerate --repaint edge-flip --name a --max-depth 3 --engine sparse --db other.db
    enumerate --repaint edge-flip --name b --max-depth 3
    python_test forgets "$(layers a)" "$(layers b)"
}

test_a_depth_beyond_a_partial_run_is_an_error_wherever_it_is_named() {
    local condition
    prepare_hosts
    enumerate --repaint shift --max-depth 3
    for condition in 'depth = 9' 'depth > 3' 'depth <= 4' 'depth BETWEEN 2 AND 9' 'depth IN (1, 9)' 'depth = 1e12' \
        "depth = 4 AND state = '$SOLVED'"; do
        sql_error 'depth 3' "SELECT count(*) FROM pyramid_states('shift') WHERE $condition"
    done
    same "$(query "SELECT count(*) FROM pyramid_states('shift') WHERE depth <= 9 AND depth <= 1;
                   SELECT count(*) FROM pyramid_states('shift') WHERE depth >= 3" | xargs)" '10 473'
}

test_a_search_obeys_its_hosts_progress_handler() {
    prepare_hosts
    enumerate --puzzle 3x3x3 --name cube --max-depth 1
    PYRAMID_MEMORY=200M bounded python3 "$ROOT/tests/cli/extension.py" "$EXTENSION" obeys_progress_handlers
}

# ASan warns that it cannot follow a change of stacks, and the warning must not count as a finding.
test_a_host_thread_may_have_a_short_stack() {
    prepare_hosts
    enumerate --repaint shift --max-depth 2
    enumerate --name turns --max-depth 1
    ASAN_OPTIONS=exitcode=99 python_test answers_on_a_short_stack
}

test_a_users_own_views_and_checks_may_call_the_extension() {
    prepare_hosts
    enumerate --repaint shift --max-depth 3
    query "CREATE TABLE mine (state CHECK (pyramid_depth('shift', state) < 5)); INSERT INTO mine VALUES ('$EXAMPLE');
           CREATE VIEW solved AS SELECT pyramid_solve('shift', state) AS moves FROM mine"
    pyramid-db verify --all >verified
    same "$(pyramid-db export solved | tr -d '\r' | xargs)" 'moves u*W'
    pyramid-db export >exported
}
