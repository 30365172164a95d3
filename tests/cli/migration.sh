# Files of format 1: read as they are, and brought to format 2 by the first writer.
RELEASE=$ROOT/tests/release
. "$RELEASE/transcribe.sh"

shape() { # database
    sqlite3 "$1" "PRAGMA user_version;
        SELECT s.name, c.* FROM sqlite_schema s, pragma_table_info(s.name) c ORDER BY s.name, c.cid;
        SELECT name, iif(type = 'table', '', sql) FROM sqlite_schema ORDER BY name"
}

test_a_migrated_file_is_shaped_like_a_new_one() {
    unpack_release
    results >expected
    pyramid-enumerate --run keys --max-depth 1 --name another >out 2>err
    grep -q 'now has format 2' err
    pyramid-db remove another --quiet
    results | cmp - expected
    enumerate --max-depth 1 --db new.db
    diff <(shape pyramid.db) <(shape new.db)
    pyramid-db verify >verified
}

test_a_migration_may_be_killed_at_any_write() {
    local point status versions=''
    unpack_release
    results >expected
    mv pyramid.db old.db
    for ((point = 1; point <= 16; point++)); do
        rm -f pyramid.db* && cp old.db pyramid.db
        status=0
        (KILL_WRITE=$point faulty db remove alias) 2>err || status=$?
        same $status 137
        pyramid-db verify keys --samples 10 >verified
        versions+=" $(sql "SELECT user_version || '/' || (SELECT count(*) FROM pragma_table_info('run')
                           WHERE name IN ('model', 'descriptor')) FROM pragma_user_version")"
        results | cmp - expected
    done
    same "$(tr ' ' '\n' <<<"$versions" | uniq | xargs)" '1/0 2/2'
}

test_format_1_is_read_in_a_read_only_folder() {
    become_ordinary
    mkdir shelf
    (cd shelf && unpack_release && cp pyramid.db before.db && cp "$BUILD"/bin/pyramid-{db,solve} .)
    chmod -R a+rX,a-w shelf
    cd shelf
    "${user[@]}" ${RUNNER:-} ./pyramid-db verify >../verified
    same "$("${user[@]}" ${RUNNER:-} ./pyramid-solve --run keys --state "$EXAMPLE" --stored-only)" 'u*W'
    cmp pyramid.db before.db
}

test_the_current_views_reach_a_file_that_lacks_them() {
    unpack_release
    pyramid-db export macros >expected
    sql 'DROP VIEW macros; CREATE VIEW macros AS SELECT 1 AS older'
    cp pyramid.db before.db
    pyramid-db export macros | cmp - expected
    cmp pyramid.db before.db
    enumerate --max-depth 1
    same "$(sql 'SELECT count(macro) FROM macros')" $(($(wc -l <expected) - 1))
}

test_a_new_table_gets_a_descriptor_and_a_model() {
    unpack_release
    enumerate --run depths --max-depth 5 --engine dense
    same "$(sql "SELECT descriptor ->> 'version', descriptor ->> 'encoding', model ->> '\$.moves[0].role'
                 FROM run WHERE descriptor NOT NULL")" '2|matrix-depth|one-way'
    sql "UPDATE run SET descriptor = json_set(descriptor, '\$.split.merged', 1) WHERE descriptor NOT NULL"
    refuses 4 'fail their checksum' pyramid-db verify depths
}
