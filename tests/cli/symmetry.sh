# Symmetry, as the tools show it. tests/unit/symmetry.c holds the mathematics to a naive search.

SWAP=(--repaint '(1,26)' --name swap)

counts() {
    sql 'SELECT * FROM depth_distribution; SELECT symmetries FROM runs'
}

test_the_reference_counts_come_from_either_engine_with_or_without_reducing() {
    check_symmetry_rows 6
    check_symmetry_rows 5 --symmetry off --no-table
    local options
    for options in '--engine dense' '--engine sparse'; do
        rm pyramid.db
        enumerate $options --samples 1
        same "$(up_to_symmetry identity)" "$(reference_up_to_symmetry '--repaint identity')"
        same "$(layers identity)" "$(reference_layers identity any)"
        same "$(sql 'SELECT count(*), count(DISTINCT symmetry_class), sum(self_symmetries) FROM hardest')" '32|4|96'
    done
}

test_a_dense_run_counts_as_a_reduced_one_does() {
    local rules
    for rules in '--repaint edge-flip' '--repaint edge-flip --from solved --max-depth 9' '--puzzle skewb' \
        '--puzzle quadrants --metric forward' '--puzzle lrx:8'; do
        rm -f pyramid.db
        enumerate $rules --no-table --engine sparse
        counts >expected
        rm pyramid.db
        enumerate $rules --engine dense --max-depth 3 --hardest 1
        enumerate $rules --engine dense --hardest 1 --samples 0
        counts | cmp - expected
        same "$(sql 'SELECT min(symmetries) > 1, count(*) = count(up_to_symmetry) FROM runs, depth_distribution')" '1|1'
    done
}

test_a_reduced_table_is_smaller_and_gives_the_same_answers() {
    local mode scramble
    for mode in auto off; do
        export PYRAMID_DB=$mode.db
        enumerate "${SWAP[@]}" --max-depth 6 --symmetry $mode --hardest 20
        pyramid-db verify --all --quiet >verified
        {
            counts
            pyramid-db states swap --depth 5 --quiet | sort
            for scramble in 'xu*v' 'xU*vW*' 'xU*vW*Xu*' 'w*xU*vW*Xu*v'; do
                pyramid-solve --run swap --scramble "$scramble" --all --quiet
            done
        } >$mode.txt
    done
    cmp auto.txt off.txt
    same "$(sqlite3 auto.db 'SELECT count(DISTINCT state) FROM instances WHERE depth = 6 AND layer_classes')" 20
    (($(sqlite3 auto.db 'SELECT table_bytes FROM runs') * 2 < $(sqlite3 off.db 'SELECT table_bytes FROM runs')))
    sqlite3 auto.db 'SELECT state FROM instances WHERE layer_classes' | pyramid-solve --run swap --batch --stored-only --db off.db >answers
    sqlite3 auto.db 'SELECT solution FROM instances WHERE layer_classes' | cmp - answers
}

test_a_solver_short_of_memory_sweeps_out_to_a_reduced_table() {
    local solve=(pyramid-solve --repaint '(1,26)' --scramble '*x*u*v*w*X*U*V*W*xu*vw*' --all)
    "${solve[@]}" --db none.db --quiet >expected
    enumerate "${SWAP[@]}" --max-depth 6 --hardest 1
    "${solve[@]}" --memory 12M --verbose 2>err | cmp - expected
    grep -q 'out to the stored table .* depth 6' err
}

test_the_extension_lists_every_class_of_a_reduced_layer() {
    prepare_hosts
    enumerate --puzzle 3x3x3 --max-depth 4 --hardest 5
    same "$(query "SELECT count(*), count(DISTINCT state), sum(pyramid_depth('3x3x3', state) = 3)
                   FROM pyramid_states('3x3x3', 3)")" '3240|3240|3240'
}

test_a_reduced_run_does_not_depend_on_kernel_threads_memory_or_stops() {
    local run=("${SWAP[@]}" --hardest 7 --samples 2)
    enumerate "${run[@]}" --max-depth 8
    results >expected
    rm pyramid.db
    PYRAMID_KERNEL=portable enumerate "${run[@]}" --max-depth 5 --threads 1
    pyramid-enumerate "${run[@]}" --max-depth 8 --threads 3 --memory 14M >out 2>err
    grep -q 'carrying on from the stored table' err
    grep -q 'scratch files' err
    results | cmp - expected
}

launch() { # attempt option...
    pyramid-enumerate "${@:2}" --threads $((1 + $1 % 2)) >out 2>err &
}

interrupt() { # process
    kill -KILL "$1" 2>/dev/null || true
}

test_a_reduced_run_that_is_killed_at_random_carries_on() {
    survives_interruptions 3 "${SWAP[@]}" --max-depth 9 --no-table --hardest 5
}

test_a_table_goes_on_as_it_began_unless_symmetry_is_off() {
    enumerate "${SWAP[@]}" --max-depth 3 --symmetry off
    pyramid-enumerate "${SWAP[@]}" --max-depth 4 >out 2>err
    grep -q 'carrying on' err
    same "$(sql "SELECT descriptor ->> 'version' FROM run")" 2
    rm pyramid.db
    enumerate "${SWAP[@]}" --max-depth 3
    same "$(sql "SELECT descriptor ->> 'version' FROM run")" 3
    enumerate "${SWAP[@]}" --max-depth 5 --symmetry off
    same "$(sql "SELECT descriptor ->> 'version' FROM run")" 2
    same "$(up_to_symmetry swap)" "$(reference_up_to_symmetry '--repaint (1,26)' 5)"
    pyramid-db verify --all --quiet >verified
    refuses 2 'auto or off' pyramid-enumerate --symmetry on
    refuses 2 'auto or off' pyramid-survey --family swaps --symmetry on
}

test_a_huge_group_reduces_by_a_subgroup_and_claims_nothing() {
    disjoint_swaps 13 >swaps.txt
    pyramid-enumerate --puzzle swaps.txt --engine sparse --name it --hardest 2 --samples 0 >out 2>err
    grep -q 'symmetries, which may not be all' err
    same "$(layers it)" '1 13 78 286 715 1287 1716 1716 1287 715 286 78 13 1'
    same "$(sql 'SELECT count(symmetries), count(up_to_symmetry), count(symmetry_class)
                 FROM runs, depth_distribution, instances')" '0|0|0'
    same "$(pyramid-db states it --quiet | sort -u | wc -l | xargs)" 8192
    pyramid-db verify --all --quiet >verified
    same "$(pyramid-group --puzzle swaps.txt --json | json .run_symmetries.complete)" 0
    disjoint_swaps 5 >few.txt
    enumerate --puzzle few.txt --name few
    same "$(sql "SELECT symmetries FROM runs WHERE run = 'few'") $(up_to_symmetry few)" '120 1 1 1 1 1 1'
}

test_a_run_without_symmetries_is_its_own_count() {
    enumerate --repaint scatter --max-depth 3
    same "$(sql 'SELECT symmetries FROM runs') $(up_to_symmetry scatter)" "1 $(layers scatter)"
    same "$(sql 'SELECT min(symmetry_class = state AND self_symmetries = 1) FROM instances')" 1
}

# Of the swaps of a tip with a centre, some are kept only with the exchange of tips and centres.
test_the_group_tool_shows_the_hidden_symmetry() {
    local exchange
    exchange=$(pyramid-group --repaint stack-exchange --json | json .repaint.cycles)
    pyramid-group --json >plain
    same "$(json .run_symmetries.count <plain) $(json .run_symmetries.idle <plain)" "24 [\"$exchange\"]"
    pyramid-group --symmetries | grep -qxF "  $exchange"
    pyramid-group --repaint '(1,4)' --json >crossed
    same "$(json .symmetries <crossed) $(json .run_symmetries.count <crossed)" '["()"] 2'
    same "$(pyramid-group --puzzle 3x3x3 --json | json .run_symmetries.count)" 48
}

test_deep_positions_get_their_symmetry_classes_and_keep_them_in_a_merge() {
    enumerate "${SWAP[@]}" --max-depth 1 --db small.db
    pyramid-solve --repaint '(1,26)' --scramble 'xU*vW*Xu*wv*Ux*Vw' --db small.db --quiet >out
    local deep='SELECT depth > 9, symmetry_class, self_symmetries FROM hardest'
    [[ $(sqlite3 small.db "$deep") == 1\|[a-d]*\|1 ]]
    pyramid-db merge small.db --quiet
    same "$(sql "$deep")" "$(sqlite3 small.db "$deep")"
    pyramid-db verify --quiet >verified
}

test_verify_notices_wrong_symmetries() {
    local change message
    enumerate "${SWAP[@]}" --max-depth 3 --db whole.db
    while IFS='|' read -r change message; do
        cp whole.db pyramid.db
        sql "$change"
        refuses 4 "$message" pyramid-db verify
    done <<'END'
UPDATE run SET symmetries = 2|fail their checksum
UPDATE layer SET up_to_symmetry = 17 WHERE depth = 2|fail their checksum
UPDATE run_position SET self_symmetries = 1|is not in its symmetry class
UPDATE run_position SET symmetry_class = state|is not in its symmetry class
END
}

# ---- Runs that a symmetry relates ----

takes() { # from option...
    pyramid-enumerate --no-table "${@:2}" >out 2>err
    grep -q "takes its layers and positions from run $1," err
    same "$(matches -c '^depth ' err)" 0
}

computes() { # option...
    pyramid-enumerate "$@" >out 2>err
    grep -q '^depth 1:' err || fail "$*: $(cat err)"
    same "$(matches -c 'takes its layers' err)" 0
}

test_a_related_run_is_taken_without_its_solutions() {
    local other=(--repaint '(6,36)' --name other --max-depth 5 --hardest 30)
    enumerate "${other[@]}" --db alone.db --hardest 100000
    enumerate "${SWAP[@]}" --max-depth 5 --hardest 30
    same "$(pyramid-enumerate "${other[@]}" --no-table --dry-run --json --quiet | json .taken_from)" swap
    takes swap "${other[@]}"
    same "$(sql "SELECT taken_from, depth_searched, has_table FROM runs WHERE run = 'other'")" 'swap|5|0'
    same "$(layers other) $(up_to_symmetry other)" "$(layers swap) $(up_to_symmetry swap)"
    same "$(sql "ATTACH 'alone.db' AS alone; SELECT count(*), count(solution) FROM hardest WHERE run = 'other'
                 AND (state, symmetry_class) IN (SELECT state, symmetry_class FROM alone.hardest)")" '30|0'
    pyramid-db solve other --quiet >out
    pyramid-db verify --quiet >verified
    pyramid-db merge pyramid.db --db merged.db --quiet
    same "$(sqlite3 merged.db "SELECT taken_from FROM runs WHERE run = 'other'")" swap
    computes "${other[@]}" --no-table --max-depth 6
    same "$(sql 'SELECT count(taken_from) FROM runs')" 0
}

test_a_run_is_taken_only_where_that_gives_what_was_asked() {
    local other=(--repaint '(6,36)' --name other --hardest 30) options
    enumerate "${SWAP[@]}" --max-depth 4 --hardest 30 --db first.db
    for options in '' '--no-table --seed 2' '--no-table --symmetry off' '--no-table --hardest 31' '--no-table --goal fixed' \
        '--no-table --from solved' '--no-table --metric forward' '--no-table --max-depth 5' '--no-table --repaint (1,10)'; do
        cp first.db pyramid.db
        computes "${other[@]}" --max-depth 4 $options
    done
    cp first.db pyramid.db
    computes --repaint '(6,36)' --name other --max-depth 4 --no-table
    same "$(sql "SELECT count(*) FROM hardest WHERE run = 'other'")" 1000
    cp first.db pyramid.db
    takes swap "${other[@]}" --max-depth 3 --hardest 4
    same "$(sql "SELECT depth, count(*) FROM hardest WHERE run = 'other'")" '3|4'
    pyramid-db solve other --quiet >out

    cp first.db pyramid.db
    sql 'UPDATE layer SET classes = 7 WHERE depth = 2'
    computes "${other[@]}" --no-table --max-depth 4
}

# The moves are the same, and no symmetry carries the one start to the other.
test_a_goal_must_be_carried_too() {
    local face=(--no-table --max-depth 3 --from)
    enumerate "${face[@]}" solved --name first
    computes "${face[@]}" "$(swap_stickers $SOLVED 1 36)" --name second
    takes second "${face[@]}" "$(swap_stickers $SOLVED 1 11)" --name third
}

test_a_complete_run_is_taken_even_where_it_would_not_fit() {
    enumerate --repaint tip-twist --no-table --hardest 3
    local twist
    twist=$(pyramid-group --repaint tip-twist --json | json .repaint.cycles | sed -E 's/\(([0-9]+),([0-9]+),/(\2,\1,/')
    refuses 3 'does not fit' pyramid-enumerate --repaint "$twist" --no-table --memory 11M --db other.db
    takes tip-twist --repaint "$twist" --memory 11M --hardest 3 --name back
    same "$(sql "SELECT complete FROM runs WHERE run = 'back'") $(layers back)" "1 $(reference_layers tip-twist any)"
}

test_a_survey_computes_23_of_its_kinds_of_swap() {
    local kinds='SELECT kind, members, depth, d.classes, up_to_symmetry FROM survey_results JOIN depth_distribution d USING (run)'
    pyramid-survey --family swaps --max-depth 3 >out 2>err
    same "$(sql 'SELECT count(*) - count(taken_from) FROM runs')" 23
    same "$(grep -c 'takes its layers' err)" "$(sql 'SELECT count(taken_from) FROM runs')"
    pyramid-survey --family swaps --max-depth 3 --symmetry off --db off.db --quiet >out
    same "$(sqlite3 off.db 'SELECT count(taken_from) FROM runs')" 0
    same "$(sql "$kinds")" "$(sqlite3 off.db "$kinds")"
}
