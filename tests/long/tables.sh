# The reference tables that are too large for every day. These need 4 GB of memory.

test_large_reference_tables() {
    check_reference_rows 30000001 99999999999 --no-table
}

test_the_sparse_engine_completes_a_large_run_as_the_dense_one_does() {
    enumerate --repaint tip-twist --engine dense
    results >expected
    rm pyramid.db
    enumerate --repaint tip-twist --engine sparse --symmetry off
    results | cmp - expected
    pyramid-db verify >out
}

test_layers_spill_to_scratch_files() {
    enumerate --repaint shift --max-depth 9 --memory 48M --threads 2
    same "$(layers shift)" "$(reference_layers shift any)"
    pyramid-db verify >out
}

test_large_published_tables() {
    check_published_rows 4000001 1000000000 --no-table
}

test_the_cube_up_to_symmetry() {
    check_symmetry_rows 9 --no-table --memory 4G
}

# A separate search under the pyramid's 48 relabellings found 317.
test_a_survey_computes_317_of_its_kinds_of_3_cycle() {
    pyramid-survey --family 3-cycles --max-depth 1 --quiet >out
    same "$(sql 'SELECT count(*) - count(taken_from) FROM runs')" 317
}

test_the_solutions_of_an_antipode_are_counted_from_a_large_table() {
    enumerate --repaint '(1,10,36,34,11,2)' --name it
    same "$(bounded pyramid-solve --run it --count --state abaacdaddadbbcdcacabdbcbbcbcdccaddab)" 166115
}
