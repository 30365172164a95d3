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
        enumerate --repaint edge-flip --hardest 7 --symmetry off $options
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
            same "$(matches -c '^depth 2:' err)" "$([[ $first == "$second" ]] && echo 0 || echo 1)"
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
    refuses 2 'a name is' pyramid-enumerate --name $'a\xed\xa0\x80'
    enumerate --repaint mirror --goal fixed --metric forward --moves 'x,*' --max-depth 1
    same "$(sql "SELECT run FROM runs WHERE goal = 'fixed'")" 'mirror-fixed-forward-moves-x,*'
}

test_forward_runs_measure_the_distance_from_a_colouring() {
    enumerate --repaint shift --from "$EXAMPLE" --max-depth 3 --name out --hardest 600
    grep -q 'distance from the start' enumerated
    same "$(sql 'SELECT DISTINCT direction, classes = states FROM depth_distribution')" 'forward|1'
    local goal
    goal=$(sql "SELECT state FROM hardest WHERE solution = 'u*W'")
    pyramid-solve --state "$goal" >answer
    echo | cmp - answer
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
    refuses 3 'dense engine finds no way' pyramid-enumerate --repaint shift --engine dense --max-depth 2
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
        '[{"depth":2,"classes":"48","states":"1152","up_to_symmetry":"2"},false]'
}

test_bad_usage() {
    refuses 2 'unknown option --frobnicate' pyramid-enumerate --frobnicate
    refuses 2 '--max-depth needs a value' pyramid-enumerate --max-depth
    refuses 2 "--max-depth: '-1' is not a whole number" pyramid-enumerate --max-depth -1
    refuses 2 '--threads' pyramid-enumerate --threads 0
    refuses 2 "no re-paint is named 'nope'" pyramid-enumerate --repaint nope
    refuses 2 "'y' is not a base move" pyramid-enumerate --moves x,y
    refuses 2 'the goal is any, fixed or rotations' pyramid-enumerate --goal some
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

test_a_run_is_resumed_rightly_by_a_file_that_numbers_its_colours_otherwise() {
    local engine moves=$'move A (1,2,3,4,5,6,7)\none-way B (1,2,4,5)'
    printf 'colours a b c d e f g\n%s\n' "$moves" >one.txt
    printf 'colours b a c d e f g\n%s\n' "$moves" >other.txt
    for engine in sparse dense; do
        rm -f pyramid.db
        enumerate --puzzle one.txt --from abcdefg --engine $engine --hardest 0 --samples 0 --max-depth 3 --name it
        enumerate --puzzle other.txt --from abcdefg --engine $engine --max-depth 9
        same "$(layers it)" '1 3 7 17 38 88 188 377 700 1137'
        pyramid-db verify --all >verified
    done
}

test_unequal_colours_may_be_renamed() {
    printf 'colours a b b\ngoal any\nmove A (1,2,3)\n' >toy.txt
    enumerate --puzzle toy.txt
    pyramid-db verify --all >verified
    same "$(printf '%s\n' abb baa aba bab | pyramid-solve --puzzle toy.txt --batch --count | xargs)" '1 1 1 1'
    refuses 2 'appears 3 times' pyramid-solve --puzzle toy.txt --state aaa
}

# The moves generate a huge group, of which one marked sticker sees almost nothing.
test_few_states_of_a_huge_group_are_enumerated() {
    awk 'function shuffled(i, j, held, at, text) {
            for (i = 1; i <= 257; i++) at[i] = i
            for (i = 257; i > 1; i--) {
                state = state * 48271 % 2147483647
                j = 1 + state % i; held = at[i]; at[i] = at[j]; at[j] = held
            }
            for (i = 1; i <= 257; i++) text = text " " at[i]
            return text
        }
        BEGIN {
            state = 1
            printf "colours a"
            for (i = 2; i <= 257; i++) printf " b"
            print "\nmove P" shuffled() "\nmove Q" shuffled()
        }' >marked.txt
    enumerate --puzzle marked.txt --hardest 1 --samples 1
    grep -q '^complete: all 257 classes' enumerated
}

test_positions_are_planned_for_no_more_than_there_are() {
    pyramid-enumerate --samples 1000000 --memory 1G --dry-run >out
    enumerate --max-depth 2
    refuses 2 'positions that another --samples chose' pyramid-enumerate --max-depth 2 --samples 3
    pyramid-enumerate --max-depth 3 --samples 3 >out 2>err
    grep -q 'keep the samples chosen then' err
}

test_the_default_threads_follow_the_environment() {
    threads() {
        env -u OMP_NUM_THREADS "$@" pyramid-enumerate --max-depth 1 --dry-run --json --quiet | json .threads
    }
    same "$(threads OMP_PROC_BIND=true OMP_PLACES=cores)" "$(threads)"
    same "$(threads OMP_NUM_THREADS=1)" 1
    pyramid-group --threads 1 --memory 100M >out
}

test_scratch_files_in_memory_are_pointed_out() {
    [[ $(stat -f -c %T /dev/shm 2>/dev/null) == tmpfs && -w /dev/shm ]] || skip 'there is no tmpfs'
    pyramid-enumerate --repaint shift --max-depth 8 --hardest 5 --no-table --memory 24M --threads 1 --scratch /dev/shm >out 2>err
    grep -q '/dev/shm is kept in memory' err
}

# Half the cells of mirror's matrix are no state, so its rows never fill up.
test_a_complete_run_without_a_table_has_its_hardest_positions() {
    enumerate --repaint mirror --no-table --engine dense
    same "$(sql 'SELECT depth, count(DISTINCT state) FROM hardest')" "11|$(reference_layers mirror any | cut -d ' ' -f 12)"
}
