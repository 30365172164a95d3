# Auditing tables, merging databases, and surveys.

test_verify_checks_every_state() {
    enumerate --repaint shift --max-depth 5 --hardest 3
    enumerate --puzzle quadrants --max-depth 7 --engine dense --hardest 3
    enumerate --puzzle lx:7 --engine dense --hardest 3
    enumerate --moves 'x,u,*' --repaint edge-flip --engine dense --hardest 3
    pyramid-db verify --all >checked
    same "$(sed -n 's/.* \([0-9]*\) states)$/\1/p' checked)" \
        "$(sql 'SELECT sum(classes) FROM depth_distribution GROUP BY run ORDER BY (SELECT id FROM run_name WHERE name = run)')"
    refuses 3 'check a sample' pyramid-db verify --all --memory 10M
    sql 'UPDATE chunk SET data = zeroblob(length(data)) WHERE id = (SELECT max(id) FROM chunk)'
    refuses 4 'run edge-flip-moves-x,u,*: pyramid.db is damaged: chunk' pyramid-db verify
}

test_merging_keeps_the_deepest_of_each() {
    enumerate --db a.db --repaint shift --max-depth 4
    enumerate --db a.db --repaint shift --max-depth 6 --no-table
    enumerate --db a.db --repaint edge-flip --max-depth 3 --engine sparse
    enumerate --db b.db --repaint shift --max-depth 5 --name mine
    enumerate --db b.db --repaint edge-flip --engine dense --hardest 5
    pyramid-solve --db a.db --repaint shift --scramble xuvwxuv >deep
    pyramid-macro find --db b.db --puzzle quadrants --effect swap >found
    pyramid-db merge a.db b.db 2>err
    grep -q 'b.db: 0 runs added, 2 deepened' err
    same "$(sql 'SELECT run, depth_searched, table_depth, complete FROM runs ORDER BY run')" \
        $'edge-flip|11|11|1\nmine|6|5|0\nshift|6|5|0'
    same "$(sql "SELECT solution FROM hardest WHERE run = 'mine'") $(sql 'SELECT count(*) FROM macros')" "$(cat deep) 8"
    pyramid-db verify >checked
    results >once
    pyramid-db merge b.db a.db --quiet
    results | cmp - once
}

test_runs_that_disagree_are_not_merged() {
    enumerate --repaint shift --max-depth 3 --name it
    enumerate --db other.db --repaint scatter --max-depth 3
    enumerate --db clash.db --repaint reverse --max-depth 3 --name it
    enumerate --db wrong.db --repaint shift --max-depth 3
    sqlite3 wrong.db 'UPDATE layer SET classes = classes + 1 WHERE depth = 3'
    cp pyramid.db before.db
    refuses 2 'belongs to different runs' pyramid-db merge other.db clash.db
    refuses 4 'checksum' pyramid-db merge other.db wrong.db
    cp other.db edited.db
    sqlite3 edited.db "UPDATE run_position SET solution = 'xxx' WHERE role = 'hardest'"
    refuses 4 'fails when replayed' pyramid-db merge edited.db
    refuses 2 'itself' pyramid-db merge ./pyramid.db
    refuses 4 'no database' pyramid-db merge absent.db
    cmp pyramid.db before.db
}

test_the_swaps_fall_into_36_kinds_and_7_orders() {
    pyramid-survey --family swaps --max-depth 2 --quiet >table
    same "$(sql 'SELECT count(*), sum(members), count(DISTINCT group_order_exact) FROM survey_results')" '36|630|7'
    same "$(sql "SELECT members, reachable, depth_searched, diameter FROM survey_results WHERE run = 'edge-flip'")" '6|7464960|2|'
    same "$(layers tip-swap)" "$(reference_layers tip-swap any 2)"
}

test_shards_merge_into_the_whole_survey() {
    local shard
    # The conjugacy classes of the symmetric group on four faces.
    pyramid-survey --family symmetries --max-depth 3 --db whole.db --json --quiet >rows
    same "$(sqlite3 whole.db 'SELECT members FROM survey_results ORDER BY 1' | tr '\n' ' ')" '1 3 6 6 8 '
    for shard in 1 2; do
        pyramid-survey --family symmetries --max-depth 2 --shard $shard/2 --db $shard.db --quiet >table
    done
    same "$(wc -l <table)" 2
    pyramid-db merge 2.db 1.db --quiet
    pyramid-survey --family symmetries --max-depth 3 --quiet >table
    same "$(sql 'SELECT * FROM survey_results')" "$(sqlite3 whole.db 'SELECT * FROM survey_results')"
}

test_a_family_can_be_random_or_in_a_file() {
    printf '\xef\xbb\xbf# three of one kind\r\n(3,9)\r\n\r\n  (12,33) # indented\r\nedge-flip\r\nshift' >mine
    pyramid-survey --family @mine --max-depth 3 --quiet >table
    same "$(sql 'SELECT survey, run, members, depth_searched FROM survey_results')" $'@mine|edge-flip|3|3\n@mine|shift|1|3'
    pyramid-survey --family random:2 --seed 4 --max-depth 1 --quiet >table
    same "$(sql "SELECT repaint FROM survey_results WHERE survey = 'random:2-seed-4' AND kind = 2")" \
        "$(pyramid-group --repaint random:5 --json | json .repaint.list)"
    printf 'shift\n(1,99)\n' >bad
    refuses 2 'bad, line 2' pyramid-survey --family @bad
    refuses 2 '--shard' pyramid-survey --family swaps --shard 3/2
    refuses 2 '--family' pyramid-survey
}

test_a_survey_goes_as_deep_as_fits() {
    local depth survey=(pyramid-survey --family random:1 --memory 24M --threads 2)
    "${survey[@]}" --max-depth 12 >table 2>err
    depth=$(sql 'SELECT depth_searched FROM survey_results')
    grep -q "fits only to depth $depth" err
    ((depth >= 7))
    "${survey[@]}" --max-depth $((depth + 1)) --db other.db >table 2>err
    grep -q "fits only to depth $depth" err
    refuses 3 'does not fit in memory' pyramid-survey --family random:1 --memory 1M --db none.db
}
