# `make atlas`, in a copy of reports/.

make_atlas() {
    sh "$ROOT/tools/scripts/atlas.sh" "$BUILD/bin" atlas
}

test_make_atlas_changes_nothing_and_fails_if_the_results_disagree() {
    cp -R "$ROOT/reports" reports
    make_atlas >out 2>err
    diff -r "$ROOT/reports" reports
    same "$(sql "SELECT count(diameter) FROM survey_results WHERE survey = 'swaps'")" 17

    sqlite3 reports/census.db "UPDATE layer SET classes = classes + iif(depth = 20, 1, -1) WHERE depth IN (20, 21)
        AND run_id = (SELECT id FROM run WHERE repaint_cycles = '(1,10)')"
    refuses 4 census.db make_atlas
}
