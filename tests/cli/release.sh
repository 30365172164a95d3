# A database of format 1, from commit 2717140, opens whole.
# tests/release/record.sh made every expected value with that commit's tools.
RELEASE=$ROOT/tests/release
. "$RELEASE/helpers.sh"

# The rows of the released columns of every view.
released_rows() {
    local view columns
    while IFS=$'\t' read -r view columns; do
        sql "SELECT $columns FROM $view"
    done <"$RELEASE/views.tsv"
}

# Each stored position gets its stored solution from the run's table.
check_stored_answers() {
    local run runs
    runs=$(sql "SELECT run FROM runs WHERE has_table AND direction = 'backward'")
    same "$(wc -w <<<"$runs")" 10
    for run in $runs; do
        local rows="FROM instances WHERE run = '$run' AND layer_classes NOT NULL"
        sql "SELECT state || iif(run = 'complete', ' ()', '') $rows" |
            pyramid-solve --run "$run" --batch --stored-only >answers
        sql "SELECT solution $rows" | cmp - answers
    done
}

test_release_files_verify_and_answer_without_being_changed() {
    unpack_release
    rm -r puzzles
    cp pyramid.db before.db
    pyramid-db verify --all >verified
    same "$(grep -c ': ok' verified)" 14
    check_stored_answers
    pyramid-report --out report --quiet
    cmp pyramid.db before.db
}

test_release_files_deepen() {
    local name depth options
    set -f
    unpack_release
    rm -r puzzles
    while IFS=$'\t' read -r name depth options; do
        options=$(grep -o -e '--engine .*' -e --no-table <<<"$options")
        pyramid-enumerate --run "$name" --max-depth $((depth + 2)) $options >out 2>err
        [[ $options == *dense || $name == no-table ]] || grep -q 'carrying on from the stored table' err
        same "$name"$'\t'"$(layers "$name")" "$(grep "^$name"$'\t' "$RELEASE/deeper.tsv")"
    done < <(release_runs)
    pyramid-db verify --all >verified
    check_stored_answers
}

test_release_files_merge_both_ways() {
    local runs='SELECT run, puzzle, source, moves, classes, depth_searched, table_depth FROM runs'
    local findings='SELECT * FROM macros; SELECT * FROM worst_cases; SELECT * FROM depth_estimates;
                    SELECT survey, run, repaint, members, group_order_exact, reachable_exact, depth_searched,
                           diameter, classes_exact, repaint_cycles, kind, kinds FROM survey_results'
    unpack_release
    { released_results && sql "$runs; $findings"; } >expected
    mv pyramid.db old.db
    pyramid-db merge old.db --quiet
    { released_results && sql "$runs; $findings"; } | cmp - expected
    pyramid-db verify >verified
    check_stored_answers
    enumerate --run keys --max-depth 4
    pyramid-db merge --db old.db pyramid.db --quiet
    same "$(PYRAMID_DB=old.db layers alias)" "$(reference_layers shift any 4)"
    pyramid-db verify --db old.db >verified
}

test_release_views_keep_their_columns_and_rows() {
    local view columns now
    enumerate --max-depth 1 --db new.db
    while IFS=$'\t' read -r view columns; do
        now=$(sqlite3 new.db "SELECT group_concat(name, ', ') FROM pragma_table_info('$view')")
        [[ "$now, " == "$columns, "* ]] || fail "$view has the columns $now"
    done <"$RELEASE/views.tsv"
    unpack_release
    released_rows >expected
    enumerate --repaint mirror --max-depth 1
    pyramid-db remove mirror --quiet
    released_rows | cmp - expected
}
