# What version 0.2.0 (commit 80e3cba) promised: its files open, and its example program works.
# record.sh, in the folder below, made every expected value with that version's tools.
# The commands of its manual are run with today's, in manual.sh.
PINNED=$ROOT/tests/release-0.2.0
. "$PINNED/helpers.sh"

unpack() {
    gzip -dc "$PINNED/format-6.db.gz" >pyramid.db
    same "$(sql 'PRAGMA user_version')" 6
}

# The rows of every view, in the columns that it had. Two views hold pages of the manual, and a merge
# adds to a run's seconds.
pinned_rows() {
    awk -F '\t' '$1 != "about" && $1 != "questions" { print "SELECT", $2, "FROM", $1 ";" }' \
        "$PINNED/views.tsv" | sed 's/ seconds,//' | sql
}

# Each stored position gets its stored solution from the run's table.
check_stored_answers() {
    local run rows asked=0
    for run in $(sql "SELECT run FROM runs WHERE has_table AND direction = 'backward'"); do
        rows="FROM instances WHERE run = '$run' AND layer_classes NOT NULL"
        sql "SELECT state || iif(run = 'complete', ' ()', '') $rows" |
            pyramid-solve --run "$run" --batch --stored-only >answers
        sql "SELECT solution $rows" | cmp - answers
        asked=$((asked + 1))
    done
    ((asked >= 14))
}

test_the_file_has_every_kind_of_finding() {
    local view
    unpack
    for view in $(cut -f 1 "$PINNED/views.tsv"); do
        same "$view $(sql "SELECT count(*) > 0 FROM $view")" "$view 1"
    done
}

test_the_file_verifies_and_answers_without_being_changed() {
    unpack
    cp pyramid.db before.db
    pyramid-db verify --all >verified
    same "$(grep -c ': ok' verified)" "$(sql 'SELECT count(*) FROM run')"
    check_stored_answers
    pyramid-report --out report --quiet
    cmp pyramid.db before.db
}

test_its_runs_deepen() {
    local name depth options
    set -f
    unpack
    while IFS=$'\t' read -r name depth options; do
        options=$(grep -o -e '--engine .*' -e --no-table <<<"$options")
        pyramid-enumerate --run "$name" --max-depth $((depth + 2)) $options >out 2>err
        [[ $options == *dense || $options == --no-table ]] || grep -q 'carrying on from the stored table' err
        same "$name"$'\t'"$(layers "$name")" "$(grep "^$name"$'\t' "$PINNED/deeper.tsv")"
    done < <(pinned_runs)
    pyramid-db verify --all >verified
    check_stored_answers
}

test_the_file_merges_both_ways() {
    unpack
    pinned_rows | sort >expected
    mv pyramid.db old.db
    pyramid-db merge old.db --quiet
    pinned_rows | sort | diff - expected
    pyramid-db verify >verified
    check_stored_answers
    enumerate --run keys --max-depth 4
    pyramid-db merge --db old.db pyramid.db --quiet
    same "$(PYRAMID_DB=old.db layers alias)" "$(reference_layers shift any 4)"
    pyramid-db verify --db old.db >verified
}

test_a_migration_keeps_every_row_of_every_view() {
    unpack
    pinned_rows >expected
    enumerate --repaint mirror --max-depth 1
    pyramid-db remove mirror --quiet
    (($(sql 'PRAGMA user_version') > 6))
    pinned_rows | cmp - expected
    pyramid-db verify >verified
}

test_its_example_program_builds_and_runs() {
    make -s -C "$ROOT" -o all install BUILD="$BUILD" PREFIX="$PWD/p"
    ${CC:-cc} ${CFLAGS:-} "$PINNED/example.c" $(PKG_CONFIG_PATH=p/lib/pkgconfig pkg-config --cflags --libs pyramid)
    same "$(${RUNNER:-} ./a.out)" "21452752266265320000 colourings are reachable
$(reference_layers shift any 4 | cut -d ' ' -f 5) classes are at depth 4
u*W solves the example, whose stored depth is 3"
}
