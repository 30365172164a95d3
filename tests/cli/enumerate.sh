# pyramid-enumerate: counts, layers, runs and their names.

test_exact_counts_of_every_named_repaint() {
    local name order reachable goals classes solvable repaint rows=0
    while IFS=$'\t' read -r name order reachable goals classes solvable repaint; do
        enumerate --repaint "$repaint" --max-depth 0
        same "$(sql "SELECT group_order_exact, reachable_exact, goals, classes_exact, solvable_exact,
                     repaint FROM runs WHERE run = '$name'")" \
            "$order|$reachable|$goals|$classes|$solvable|$repaint"
        rows=$((rows + 1))
    done < <(grep -v '^#' "$ROOT/tests/data/counts.tsv")
    same "$rows" "$(pyramid-enumerate --list | wc -l | tr -d ' ')"
}

test_small_reference_tables() {
    check_reference_rows 0 30000000 --no-table
}

test_first_layers_of_the_large_reference_tables() {
    local name
    for name in tip-twist twist-and-flip stack-cross tip-swap tip-exchange reverse shift scatter; do
        enumerate --repaint $name --max-depth 6 --no-table
        same "$(layers $name)" "$(reference_layers $name any 6)"
    done
}

test_published_pyraminx_and_halpern_meier_tables() {
    enumerate --engine sparse
    same "$(layers identity)" '1 8 48 288 1728 9896 51808 220111 480467 166276 2457 32' # OEIS A079744
    enumerate --goal fixed
    same "$(layers identity-fixed)" \
        '1 8 48 288 1728 10128 57780 305483 1239266 1879631 237320 778 21' # OEIS A079746
}

# From "Playing the Nokia rotation game" on everything2.
test_published_quadrant_table() {
    enumerate --puzzle quadrants
    same "$(layers quadrants)" '1 8 52 328 1996 11336 51582 130042 125929 39706 1880 20'
}

test_results_do_not_depend_on_engine_kernel_threads_or_memory() {
    PYRAMID_KERNEL=portable enumerate --repaint edge-flip --engine dense --threads 1 --hardest 7
    results >expected
    local options
    for options in '--engine dense --threads 3' '--engine sparse --threads 5' '--engine sparse --threads 2 --memory 16M'; do
        rm pyramid.db
        enumerate --repaint edge-flip --hardest 7 $options
        results | cmp - expected
    done
    same "$(ls pyramid*)" pyramid.db
}

test_the_seed_chooses_the_samples() {
    enumerate --max-depth 5 --seed 1 --samples 4
    results >one
    rm pyramid.db
    enumerate --max-depth 5 --seed 2 --samples 4
    results >two
    cmp -s one two && fail 'the seed made no difference'
    same "$(sql 'SELECT count(*) FROM instances GROUP BY depth' | xargs)" '1 4 4 4 4 1000'
}

test_deepening_gives_what_one_run_gives() {
    local first second
    enumerate --repaint edge-shuffle --max-depth 6 --hardest 20
    results >expected
    for first in dense sparse; do
        for second in dense sparse; do
            rm pyramid.db
            enumerate --repaint edge-shuffle --max-depth 3 --hardest 20 --engine $first
            pyramid-enumerate --repaint edge-shuffle --max-depth 6 --hardest 20 --engine $second >out 2>err
            results | cmp - expected
            same "$(grep -c '^depth 2:' err)" "$([[ $first == "$second" ]] && echo 0 || echo 1)"
            pyramid-db verify >out
            same "$(sql 'SELECT count(*) FROM part WHERE number IS NULL')" 0
        done
    done
}

test_no_table_keeps_layers_and_deepest_positions() {
    enumerate --no-table
    same "$(sql 'SELECT has_table, complete, diameter FROM runs')" '0|1|11'
    same "$(sql 'SELECT count(*), count(solution), count(optimal_solutions), min(depth) FROM instances')" '32|0|0|11'
    sql 'SELECT state FROM hardest' >before
    enumerate --max-depth 4
    same "$(sql 'SELECT depth_searched, table_depth FROM runs')" '11|4'
    pyramid-db verify >out
    enumerate
    same "$(sql 'SELECT count(solution), min(is_antipode), min(layer_classes) FROM hardest')" '32|1|32'
    sql 'SELECT state FROM hardest' | cmp - before
}

test_a_run_is_the_same_however_it_is_typed() {
    enumerate --repaint edge-flip --max-depth 4
    printf '(3 9)\r\n' >file
    local spelling
    for spelling in '(9,3)' @file "[$(sql 'SELECT repaint FROM runs' | tr ' ' ,)]"; do
        pyramid-enumerate --repaint "$spelling" --max-depth 3 --moves 'w,*,v,u,x' --metric half --goal any >out 2>err
        grep -q 'already stored as edge-flip' err
        grep -q 'partial: 466 classes, to depth 3 only' out
    done
    same "$(sql 'SELECT count(*) FROM runs')" 1
}

test_names_are_aliases() {
    enumerate --max-depth 2 --name "it's \"one\", <b>"
    enumerate --max-depth 2 --name 007
    same "$(sql "SELECT alias_of, typeof(run) FROM runs WHERE run = '007'")" "it's \"one\", <b>|text"
    same "$(layers 007)" '1 8 48'
    refuses 2 'belongs to another run' pyramid-enumerate --repaint mirror --name 007
    refuses 2 'a name is' pyramid-enumerate --name $'two\nlines'
    enumerate --repaint mirror --goal fixed --metric forward --moves 'x,*' --max-depth 1
    same "$(sql "SELECT run FROM runs WHERE goal = 'fixed'")" 'mirror-fixed-forward-moves-x,*'
}

test_forward_runs_measure_the_distance_from_a_colouring() {
    enumerate --repaint shift --from "$EXAMPLE" --max-depth 3 --name out --hardest 600
    grep -q 'distance from the start' enumerated
    same "$(sql 'SELECT DISTINCT direction, classes = states FROM depth_distribution')" 'forward|1'
    local goal
    goal=$(sql "SELECT state FROM hardest WHERE solution = 'u*W'")
    same "$(pyramid-solve --state "$goal")" ''
    pyramid-db verify >out
    enumerate --from solved
    same "$(layers identity-from-solved)" "$(reference_layers identity fixed)"
}

test_a_job_that_cannot_fit_is_refused_beforehand() {
    refuses 3 're-paint scatter' pyramid-enumerate --repaint scatter --memory 1G
    grep -Eq -- '--max-depth [0-9]+ fits: at most .* of memory' err
    refuses 3 'does not fit in memory' pyramid-enumerate --repaint tip-swap --engine dense --memory 16M
    grep -q 'it has 16 MiB of memory' err
    refuses 3 'does not fit on the disk' pyramid-enumerate --repaint scatter --max-depth 17 --memory 4000000T
    refuses 3 'dense engine needs' pyramid-enumerate --repaint shift --engine dense --max-depth 2
    [[ ! -e pyramid.db ]]
}

test_a_dry_run_prints_the_plan_and_writes_nothing() {
    pyramid-enumerate --repaint tip-swap --dry-run --memory 2G >out
    grep -q '^reachable  4837294080$' out
    grep -q '^engine     dense' out
    grep -q 'MiB of memory' out
    pyramid-enumerate --repaint shift --max-depth 5 --dry-run --json --quiet >out
    same "$(sqlite3 :memory: "SELECT json_extract(CAST(readfile('out') AS TEXT), '$.reachable', '$.engine')")" \
        '["21452752266265320000","sparse"]'
    [[ ! -e pyramid.db ]]
}

test_json_has_the_layers() {
    enumerate --json --max-depth 2
    same "$(sqlite3 :memory: "SELECT json_extract(CAST(readfile('enumerated') AS TEXT), '$.layers[2]', '$.complete')")" \
        '[{"depth":2,"classes":"48","states":"1152"},false]'
}

test_bad_usage() {
    refuses 2 'unknown option --frobnicate' pyramid-enumerate --frobnicate
    refuses 2 '--max-depth needs a value' pyramid-enumerate --max-depth
    refuses 2 "--max-depth: '-1' is not a whole number" pyramid-enumerate --max-depth -1
    refuses 2 '--threads' pyramid-enumerate --threads 0
    refuses 2 "no re-paint is named 'nope'" pyramid-enumerate --repaint nope
    refuses 2 "'y' is not a base move" pyramid-enumerate --moves x,y
    refuses 2 'the goal is any or fixed' pyramid-enumerate --goal some
    refuses 2 'PYRAMID_KERNEL' env PYRAMID_KERNEL=sse pyramid-enumerate
    refuses 4 'cannot use the folder nowhere' pyramid-enumerate --db nowhere/x.db
    [[ ! -e pyramid.db ]]
    local tool
    for tool in enumerate solve db; do
        pyramid-$tool --help >out
        grep -q '^Examples:' out
        pyramid-$tool --version >out
        grep -q "^pyramid-$tool [0-9]" out
    done
}
