# Bounds on puzzles whose greatest depths are known, each computed as if it were not.

check_bounds() { # truth option...
    local least most
    rm -f pyramid.db*
    enumerate "${@:2}" --max-depth 3 --name it
    pyramid-db hunt it --time-limit 3 --quiet >out
    pyramid-db bound it --time-limit 10 --quiet >out
    IFS='|' read -r least most < <(sql "SELECT diameter_at_least, bound FROM runs JOIN diameter_bounds USING (run)
                                        WHERE method = 'orbits'")
    ((least <= $1 && $1 <= most)) || fail "${*:2} needs $1 moves, and is bounded by $least and $most"
}

test_the_bounds_hold_for_every_complete_kind_of_swap() {
    local repaint truth checked=0
    while IFS='|' read -r repaint truth; do
        check_bounds "$truth" --repaint "$repaint" </dev/null
        checked=$((checked + 1))
    done < <(sqlite3 "$ROOT/reports/census.db" "SELECT repaint_cycles, diameter FROM survey_results
                                               WHERE survey = 'swaps' AND diameter NOT NULL")
    same $checked 17
}

test_the_bounds_hold_for_seeded_one_way_repaints() {
    local repaint checked=0
    for repaint in $(structured_repaints 200); do
        pyramid-group --repaint "$repaint" --json >group
        (($(json .repaint.order <group) > 2 && $(json .classes <group | wc -c) <= 11)) || continue
        rm -f whole.db
        enumerate --repaint "$repaint" --db whole.db --no-table --hardest 0
        check_bounds "$(sqlite3 whole.db 'SELECT diameter FROM runs')" --repaint "$repaint"
        ((++checked < 15)) || break
    done
    same $checked 15
}
