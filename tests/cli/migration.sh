# Files of older formats: read without being changed, and brought to the current one by the first writer.
RELEASE=$ROOT/tests/release
. "$RELEASE/helpers.sh"

shape() { # database
    sqlite3 "$1" "PRAGMA user_version;
        SELECT s.name, c.* FROM sqlite_schema s, pragma_table_info(s.name) c ORDER BY s.name, c.cid;
        SELECT name, iif(type = 'table', '', sql) FROM sqlite_schema ORDER BY name"
}

# Keeps a copy of the file and of its results, and verifies it as it is.
read_before_migrating() {
    cp pyramid.db before.db
    released_results >expected
    pyramid-db verify --all --quiet >verified
}

# Gives a run another name and takes it back, which migrates the file and must change no result.
migrate_and_compare() {
    pyramid-enumerate --run keys --max-depth 1 --name another >out 2>err
    grep -q 'now has format 9' err
    pyramid-db remove another --quiet
    released_results | cmp - expected
    enumerate --max-depth 1 --db new.db
    diff <(shape pyramid.db) <(shape new.db)
}

test_a_migrated_file_is_shaped_like_a_new_one() {
    unpack_release
    released_results >expected
    migrate_and_compare
    pyramid-db verify >verified
}

test_a_migration_may_be_killed_at_any_write() {
    local point status versions=''
    unpack_release
    released_results >expected
    mv pyramid.db old.db
    for ((point = 1; point <= 1000; point += point < 40 ? 1 : 7)); do
        [[ $versions != *9/* ]] || break
        rm -f pyramid.db* && cp old.db pyramid.db
        status=0
        (KILL_WRITE=$point faulty db remove alias) 2>err || status=$?
        same $status 137
        pyramid-db verify keys --samples 10 >verified
        versions+=" $(sql "SELECT user_version || '/' || (SELECT count(*) FROM pragma_table_info('run')
                           WHERE name IN ('model', 'descriptor')) FROM pragma_user_version")"
        released_results | cmp - expected
    done
    same "$(tr ' ' '\n' <<<"$versions" | uniq | xargs)" '1/0 9/2'
}

test_format_1_is_read_in_a_read_only_folder() {
    become_ordinary
    mkdir shelf
    (cd shelf && unpack_release && cp pyramid.db before.db)
    shelve pyramid-db
    shelve pyramid-solve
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
                 FROM run WHERE descriptor NOT NULL")" '4|matrix-depth|one-way'
    sql "UPDATE run SET descriptor = json_set(descriptor, '\$.split.merged', 1) WHERE descriptor NOT NULL"
    refuses 4 'fail their checksum' pyramid-db verify depths
}

# What the tools of commit cf1c6c6 made of these, with `--hardest 2 --samples 1` for the first two:
#   pyramid-enumerate --repaint '(1,10)' --max-depth 4
#   pyramid-enumerate --moves x,u --engine dense --name small
#   pyramid-survey --family symmetries --max-depth 1
#   pyramid-survey --family @two --max-depth 1, where that file has the lines (1,2) and (7,8)
unpack_format_2() {
    gzip -dc "$ROOT/tests/data/format-2.db.gz" >pyramid.db
}

new_views() {
    pyramid-db export survey_members | sort
    pyramid-db export runs | sed 's/.*,\("[^"]*"\|[^,]*\),\([^,]*\),[^,]*,[^,]*,\([^,]*\)$/\1 \2 \3/'
}

test_format_2_gets_its_sizes_and_members_with_or_without_a_write() {
    unpack_format_2
    cp pyramid.db before.db
    released_results >expected
    new_views >as_read
    pyramid-db verify --all >verified
    pyramid-db export about | grep -c '^words\.class,' >out
    same "$(pyramid-solve --run '(1,10)' --scramble xu --stored-only)" UX
    cmp pyramid.db before.db

    pyramid-enumerate --run small --name another >out 2>err
    grep -q 'now has format 9' err
    pyramid-db remove another --quiet
    new_views | cmp - as_read
    released_results | cmp - expected
    enumerate --max-depth 1 --db new.db
    diff <(shape pyramid.db) <(shape new.db)
    same "$(sql 'SELECT sum(table_bytes) FROM runs')" "$(sql 'SELECT sum(length(data)) FROM chunk')"
    pyramid-survey --family symmetries --max-depth 1 --db new.db --quiet >out
    local members="SELECT kind, repaint_cycles FROM survey_members WHERE survey = 'symmetries' ORDER BY 1, 2"
    same "$(sql "$members")" "$(sqlite3 new.db "$members")"
    same "$(sql "$members" | wc -l | xargs)" 24
    same "$(sql "SELECT repaint_cycles FROM survey_members WHERE survey = '@two'")" '(1,2)'
    pyramid-db merge --db merged.db before.db --quiet
    same "$(sqlite3 merged.db "$members")" "$(sql "$members")"
}

test_a_new_view_gives_way_to_what_a_user_has_under_its_name() {
    unpack_format_2
    sql "CREATE TABLE Questions AS SELECT 'mine' AS q; CREATE VIEW about AS SELECT 'me' AS who"
    enumerate --max-depth 2
    same "$(sql 'SELECT * FROM questions, about; PRAGMA user_version' | xargs)" 'mine|me 9'
    pyramid-db verify >verified
}

# What the tools of commit f1c32ce made of these, with `--hardest 3 --samples 1`:
#   pyramid-enumerate --repaint '(1,26)' --max-depth 3 --name keys
#   pyramid-enumerate --repaint identity --no-table
unpack_format_3() {
    gzip -dc "$ROOT/tests/data/format-3.db.gz" >pyramid.db
}

test_format_3_learns_of_symmetries_as_its_runs_are_added_to() {
    unpack_format_3
    read_before_migrating
    pyramid-db export runs --run keys --format json >exported
    same "$(json '[0].run' <exported) $(grep -o '"symmetries": *[a-z0-9]*' exported | tr -d ' ')" 'keys "symmetries":null'
    cmp pyramid.db before.db

    migrate_and_compare

    pyramid-enumerate --run keys --max-depth 5 >out 2>err
    grep -q 'carrying on from the stored table' err
    same "$(sql "SELECT group_concat(coalesce(up_to_symmetry, '?'), ' ') FROM depth_distribution WHERE run = 'keys'")" \
        '1 ? ? ? 775 5188'
    same "$(sql "SELECT count(*) = count(symmetry_class) FROM instances WHERE run = 'keys'")" 1
    pyramid-db verify --all --quiet >verified
}

test_a_run_of_format_3_gives_its_layers_to_a_related_one() {
    unpack_format_3
    pyramid-enumerate --repaint '(6,36)' --max-depth 3 --no-table --hardest 3 --name other >out 2>err
    grep -q 'takes its layers and positions from run keys' err
    same "$(layers other)" "$(layers keys)"
    pyramid-db verify --quiet >verified
}

# What the tools of commit 4bf65cc made of these, with `--hardest 3 --samples 1`:
#   pyramid-enumerate --repaint scatter --max-depth 3 --name keys
#   pyramid-enumerate --moves x,u --name small
#   pyramid-enumerate --puzzle tests/release/puzzles/wheel.tws --max-depth 1 --name wheel
#   pyramid-enumerate --repaint tip-twist --max-depth 2
#   pyramid-solve --repaint tip-twist --scramble 'xux*wV*wuVX*xu' --db pyramid.db
unpack_format_4() {
    gzip -dc "$ROOT/tests/data/format-4.db.gz" >pyramid.db
}

test_format_4_gets_its_bounds_with_or_without_a_write() {
    unpack_format_4
    read_before_migrating
    pyramid-db export runs --format json | grep -o '"diameter_at_least": *[0-9]*' | tr -dc '0-9\n' >as_read
    cmp pyramid.db before.db

    migrate_and_compare
    sql 'SELECT diameter_at_least FROM runs' | cmp - as_read
    same "$(xargs <as_read)" "21 $(sql "SELECT diameter FROM runs WHERE run = 'small'") $(
        pyramid-group --puzzle "$RELEASE/puzzles/wheel.tws" --db none --json | json .diameter_at_least
    ) $(sql "SELECT depth FROM hardest WHERE run = 'tip-twist'")"
    pyramid-db verify --quiet >verified
}

# What the tools of commit 986cbdf made of these, with `--hardest 3 --samples 1`:
#   pyramid-enumerate --repaint scatter --max-depth 3 --name keys
#   pyramid-enumerate --puzzle tests/data/cases/gap-stray-permutations/p.g --name stray
#   pyramid-enumerate --puzzle tests/data/cases/rotated-goal/p.tws --moves A,B2 --name power
unpack_format_5() {
    gzip -dc "$ROOT/tests/data/format-5.db.gz" >pyramid.db
}

test_format_5_keeps_its_runs_and_takes_new_goals() {
    unpack_format_5
    read_before_migrating
    same "$(pyramid-db export runs --run keys --format json | json '[0].goal')" any
    cmp pyramid.db before.db

    migrate_and_compare
    # That file was read with a third generator, and its run still has it.
    same "$(pyramid-group --run stray --json | json .order)" 120
    enumerate --run power --goal rotations --name turned
    same "$(sql "SELECT goal, moves, solved, omit FROM runs WHERE run IN ('power', 'turned')" | xargs)" \
        'fixed|A,B2|| rotations|A,B2||'
    pyramid-db verify --all --quiet >verified
}

# What the tools of commit 433c731 made of these, with `--hardest 3 --samples 1` for the first two:
#   pyramid-enumerate --repaint scatter --max-depth 3 --name keys
#   pyramid-enumerate --repaint tip-swap --max-depth 3
#   pyramid-db hunt tip-swap --max-depth 9
#   pyramid-solve --db pyramid.db --run keys --scramble xuvwx --count
unpack_format_7() {
    gzip -dc "$ROOT/tests/data/format-7.db.gz" >pyramid.db
}

# What the tools of commit 4bc55a4 made of these, each with `--hardest 3 --samples 1`:
#   pyramid-enumerate --repaint scatter --max-depth 3 --name keys
#   pyramid-enumerate --puzzle pancake:7 --max-depth 2 --name stack
#   pyramid-enumerate --puzzle pancake:7 --solved 1114567 --name coarse
test_format_8_gets_both_bounds() {
    gzip -dc "$ROOT/tests/data/format-8.db.gz" >pyramid.db
    read_before_migrating
    pyramid-db export diameter_bounds --run keys | grep -q '^keys,lower,21,counting'
    cmp pyramid.db before.db
    migrate_and_compare
    pyramid-db bound stack --quiet >out
    same "$(sql "SELECT diameter_at_least, diameter_at_most FROM runs WHERE run = 'stack'")" '7|8' # A058986
}

test_format_7_keeps_its_bounds() {
    local bounds='SELECT * FROM depth_records; SELECT run, diameter_at_least FROM runs'
    unpack_format_7
    read_before_migrating
    cmp pyramid.db before.db
    migrate_and_compare
    same "$(sql "$bounds")" "$(sqlite3 before.db "$bounds")"
    pyramid-db verify --quiet >verified
}

test_a_migration_does_not_vouch_for_what_fails_its_old_checksum() {
    unpack_format_7
    sql 'UPDATE open_position SET at_least = at_least + 1'
    refuses 4 'run tip-swap fail their checksum' pyramid-db export runs
    enumerate --repaint mirror --max-depth 1
    refuses 4 'run tip-swap fail their checksum' pyramid-db export runs
}

test_the_extension_reads_every_format_without_changing_it() {
    local file asked=0
    prepare_hosts
    for file in "$ROOT"/tests/*/format-?.db.gz; do
        gzip -dc "$file" >pyramid.db
        cp pyramid.db before.db
        same "$(query "SELECT count(*) > 0, total(pyramid_solve(run, state) IS NOT solution)
                       FROM instances JOIN runs USING (run)
                       WHERE has_table AND runs.direction = 'backward' AND solution NOT NULL")" '1|0.0'
        cmp pyramid.db before.db
        asked=$((asked + 1))
    done
    same $asked 8
}

test_findings_get_checksums_that_show_damage() {
    local change
    gzip -dc "$ROOT/tests/release-0.2.0/format-6.db.gz" >pyramid.db
    enumerate --repaint mirror --max-depth 1
    mv pyramid.db good.db
    for change in 'macro SET length = length - 1' 'worst_case SET score = score + 1' \
        'surveyed SET members = members + 1' "survey_member SET repaint_cycles = '(1,2)'"; do
        cp good.db pyramid.db
        sql "UPDATE $change"
        refuses 4 'fails its checksum' pyramid-db verify
        refuses 4 'fails its checksum' pyramid-db export runs
        refuses 4 'fails its checksum' pyramid-db merge pyramid.db --db merged.db
        refuses 4 'fails its checksum' pyramid-db slim small.db
    done
}
