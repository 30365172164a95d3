# What others are given: runs that they can recognise, small copies, and tables for papers.

test_a_run_is_found_by_its_repaint_however_that_is_written() {
    local digest spelling
    enumerate --repaint '(1,10)' --max-depth 2
    digest=$(sql 'SELECT run FROM runs')
    enumerate --repaint '(1,10)' --max-depth 1 --goal fixed
    enumerate --repaint random:7 --max-depth 1 --no-table --metric forward --name mine
    enumerate --repaint edge-flip --max-depth 1
    same "$(sql 'SELECT label FROM runs' | xargs)" '(1,10) (1,10)-fixed mine edge-flip'
    for spelling in "$digest" '(1,10)' '( 10 1 )' "$(sql 'SELECT repaint FROM runs LIMIT 1')"; do
        same "$(pyramid-db export --run "$spelling" | cut -d , -f 1 | uniq | xargs)" "run $digest"
    done
    same "$(pyramid-db list --run '(1,10)-fixed' | sed 1d | tr -s ' ' | cut -d ' ' -f 1,7-)" "$digest-fixed re-paint (1,10)"
    same "$(pyramid-solve --run '(3,9)' --scramble '*' --json | json .run)" edge-flip
    refuses 2 'no run with the re-paint (1,3)' pyramid-judge gen --run '(3,1)' --out suite
    pyramid-db verify random:7 | grep -q '^mine: ok'

    enumerate --repaint random:7 --max-depth 1 --goal fixed --name yours
    refuses 2 'so name one: mine, yours' pyramid-db states random:7
    refuses 2 'no run named random:7' pyramid-db remove random:7
    refuses 2 'no run with the re-paint (1,3)' pyramid-solve --run '(3,1)' --scramble x
    refuses 2 '99 is not a position' pyramid-db export --run '(1,99)'
    pyramid-db remove '(1,10)' --quiet
    same "$(sql 'SELECT label FROM runs' | xargs)" '(1,10)-fixed mine edge-flip yours'
}

test_the_size_of_a_table_follows_its_run() {
    local stored='SELECT sum(length(data)) FROM chunk'
    enumerate --repaint shift --max-depth 2 --no-table
    same "$(sql 'SELECT quote(table_bytes) FROM runs')" NULL
    enumerate --repaint shift --max-depth 3
    same "$(sql 'SELECT table_bytes FROM runs')" "$(sql "$stored")"
    enumerate --repaint shift --max-depth 5
    same "$(sql 'SELECT table_bytes FROM runs')" "$(sql "$stored")"
    pyramid-db remove shift --quiet
    enumerate --max-depth 1 --no-table
    same "$(sql 'SELECT quote(table_bytes) FROM runs')" NULL
}

test_every_member_of_a_survey_leads_to_a_run_with_its_layers() {
    local run member
    pyramid-survey --family swaps --max-depth 4 --shard 1/2 --quiet >out
    pyramid-survey --family swaps --max-depth 4 --shard 2/2 --quiet --db other.db >out
    pyramid-db merge other.db --quiet
    pyramid-db merge other.db --quiet
    same "$(sql 'SELECT count(*), count(DISTINCT repaint_cycles) FROM survey_members')" '630|630'
    same "$(sql 'SELECT kind, run, count(*) FROM survey_members GROUP BY 1, 2')" "$(sql 'SELECT kind, run, members FROM survey_results')"
    for member in '(5,6)' '(12,35)' '(19,36)'; do
        run=$(sql "SELECT run FROM survey_members WHERE repaint_cycles = '$member'")
        enumerate --repaint "$member" --max-depth 4 --no-table --name it --db "$member.db"
        same "$(layers "$run")" "$(PYRAMID_DB=$member.db layers it)"
    done
    refuses 2 "run $run is of its kind" pyramid-db states '(19,36)'
    pyramid-db remove "$run" --quiet
    same "$(sql "SELECT count(*) FROM survey_member WHERE repaint_cycles = '(19,36)'")" 0
}

all_but_tables() { # database
    local view
    for view in depth_distribution instances survey_results survey_members macros worst_cases depth_estimates about; do
        pyramid-db export $view --db "$1"
    done
    sqlite3 "$1" 'SELECT run, alias_of, source, classes_exact, diameter, command, seconds FROM runs'
}

test_a_slim_copy_has_all_but_the_tables() {
    . "$ROOT/tests/release/helpers.sh"
    RELEASE=$ROOT/tests/release unpack_release
    sql 'CREATE TABLE notes (x)'
    cp pyramid.db before.db
    pyramid-db slim small.db 2>err
    grep -q "not pyramid's: notes" err
    cmp pyramid.db before.db
    diff <(all_but_tables pyramid.db) <(all_but_tables small.db)
    same "$(sqlite3 small.db 'SELECT sum(has_table), count(table_bytes) FROM runs; SELECT count(*) FROM chunk' | xargs)" '0|0 0'
    (($(wc -c <small.db) * 4 < $(wc -c <pyramid.db)))
    pyramid-db verify --db small.db --quiet >verified
    same "$(pyramid-db states halves --db small.db --quiet | sort)" "$(pyramid-db states halves --quiet | sort)"

    pyramid-db merge small.db --db merged.db --quiet
    same "$(PYRAMID_DB=merged.db released_results)" "$(released_results)"
    enumerate --db small.db --run keys --max-depth 3
    same "$(pyramid-solve --db small.db --run keys --state $EXAMPLE --stored-only)" 'u*W'
    pyramid-db verify --db small.db --quiet >verified
}

test_a_slim_copy_replaces_nothing_and_hides_no_damage() {
    enumerate --max-depth 3
    echo precious >taken
    refuses 2 'is there already' pyramid-db slim taken
    refuses 2 'is there already' pyramid-db slim pyramid.db
    refuses 4 'nowhere/small.db' pyramid-db slim nowhere/small.db
    same "$(cat taken)" precious
    same "$(pyramid-db slim small.db --json --quiet | json .bytes)" "$(wc -c <small.db | xargs)"
    sql 'UPDATE layer SET classes = 49 WHERE depth = 2'
    refuses 4 'fail their checksum' pyramid-db slim damaged.db
    same "$(find . -name 'damaged*')" ''
}

test_a_b_file_has_the_layers_of_one_run() {
    enumerate --max-depth 3 --no-table
    pyramid-db export --format oeis >b.txt
    grep -q '^# .*partial' b.txt
    enumerate --repaint edge-flip --no-table
    same "$(pyramid-db export --format oeis --run '(3,9)' | grep -v '^#')" \
        "$(reference_layers edge-flip any | tr ' ' '\n' | awk '{ print NR - 1, $0 }')"
    refuses 2 'give --run' pyramid-db export --format oeis
    [[ ! -s out ]]
    refuses 2 'no view' pyramid-db export hardest --format oeis --run identity
}

test_a_latex_table_keeps_text_as_text_and_says_what_is_partial() {
    enumerate --repaint '(1,10)' --max-depth 1 --no-table
    enumerate --moves x --name '[a_b] \input{x} 5% & $#^~--'
    same "$(pyramid-db export --format latex --run '(1,10)' | sed 's/ & \$.*10^{-[0-9]*}\$//')" '\begin{tabular}{rrrrrr}
\hline
depth & classes & states & cumulative\_states & fraction & up\_to\_symmetry \\
\hline
0 & 1 & 24 & 24 & 1 \\
1 & 9 & 216 & 240 & 5 \\
\hline
\multicolumn{6}{l}{Run (1,10) is partial: counted to depth 1.} \\
\end{tabular}'
    pyramid-db export --format latex >table.tex
    grep -qxF '{}[a\_b] \textbackslash{}input\{x\} 5\% \& \$\#\textasciicircum{}\textasciitilde{}-{}- & 1 & 2 & 48 & 72 & 0.6667 & backward & 1 & 1 \\' table.tex
    same "$(grep -c partial table.tex)" 1
    same "$(pyramid-db export macros --format latex | head -n 1)" '\begin{tabular}{lllllll}'
}

test_any_name_gets_through_pdflatex() {
    command -v pdflatex >/dev/null || skip 'there is no pdflatex'
    enumerate --moves x --name 'α Ω é ð 魔 😀'
    enumerate --moves u --name other
    pyramid-db export --format latex >table.tex
    grep -qF '$\alpha$ $\Omega$ é {}[U+00F0] {}[U+9B54] {}[U+1F600]' table.tex
    printf '%s\n' '\documentclass{article}' '\begin{document}' '\input{table}' '\end{document}' >page.tex
    pdflatex -halt-on-error page.tex >log
}
