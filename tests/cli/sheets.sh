# Batches and families as sqlite3, a spreadsheet and our own export write them.

test_a_batch_is_read_in_every_mode_of_the_shell() {
    local mode columns header
    enumerate --repaint shift --max-depth 3 --hardest 2 --samples 1
    enumerate --repaint '(1,10)' --max-depth 2 --hardest 2 --samples 1
    sql 'SELECT solution FROM instances' >expected
    while read -r mode columns; do
        for header in -header -noheader; do
            sql $mode $header "SELECT $columns FROM instances i JOIN runs r USING (run, repaint)" >batch
            pyramid-solve --batch batch | cmp - expected || fail "$mode $header $columns"
        done
    done <<END
-csv input
-list input
-csv state, repaint
-list state, repaint
-tabs state, repaint
-column state, repaint
-markdown state, repaint
-csv run, depth, state, repaint_cycles, solution
-list run, depth, state, repaint_cycles, solution
-tabs depth, state, solution, repaint
-csv repaint, state
-csv i.*
END
    pyramid-db export instances | pyramid-solve --batch | cmp - expected
    { pyramid-db export instances --run shift && pyramid-db export instances --run '(1,10)'; } |
        pyramid-solve --batch | cmp - expected
}

test_our_export_is_read_for_any_puzzle() {
    local run
    enumerate --moves x,u --max-depth 3 --hardest 2 --name turns
    enumerate --puzzle pyraminx --max-depth 3 --hardest 2 --name pieces
    enumerate --puzzle pancake:12 --max-depth 3 --hardest 2 --name numbers
    for run in turns pieces numbers; do
        same "$(pyramid-db export instances --run $run | pyramid-solve --run $run --batch --depth)" \
            "$(sql "SELECT depth FROM instances WHERE run = '$run'")"
        same "$(pyramid-db states $run --depth 2 --format csv | pyramid-solve --run $run --batch --depth | uniq)" 2
    done
}

test_a_batch_is_read_as_spreadsheets_save_it() {
    local sheet commas=${SHIFT// /,}
    while IFS= read -r sheet; do
        same "$(printf "$sheet" | pyramid-solve --batch | xargs)" 'u*W u*W'
    done <<END
\xef\xbb\xbfState;Re-paint\r\n$EXAMPLE;$SHIFT\r\n;\r\n$EXAMPLE;shift\r\n
sep=;\nState;Note;Repaint\n$EXAMPLE;0,5;$SHIFT\n$EXAMPLE;"a ""b""; c";$commas
My positions,,\n,,\nRe-paint,State,\n"$SHIFT",$EXAMPLE,\nshift, $EXAMPLE ,\n
$EXAMPLE|shift|input\n$EXAMPLE|shift|state\n
state,repaint\n$EXAMPLE,$commas\n$EXAMPLE,[$commas]\n
$EXAMPLE,$commas,first\n# no more but one\n"$EXAMPLE","$SHIFT",\n
END
}

test_a_fault_in_a_sheet_is_named_and_no_row_is_lost() {
    local text sheet
    while IFS=$'\t' read -r text sheet; do
        printf "$sheet" >batch.csv
        refuses 2 "$text" pyramid-solve --batch --repaint shift batch.csv
    done <<END
line 1: the colouring has 35 stickers	${EXAMPLE:1}|3\n$EXAMPLE|3\n
line 2: the colouring has 35 stickers	$EXAMPLE,3\n${EXAMPLE:1},3\n
line 3: the colouring has 35 stickers	depth,state\n3,$EXAMPLE\n3,${EXAMPLE:1}\n
line 3: the row's state is empty	depth,state\n3,$EXAMPLE\n3,\n
line 3: the colouring has 35 stickers	state,note\n$EXAMPLE,\n${EXAMPLE:1},input\n
line 2: a cell opens with a quote	depth,state\n3,"$EXAMPLE\n
line 2: the permutation has 35 numbers	$EXAMPLE\n${SHIFT% 1}\n
line 1: 99 is not a position	$EXAMPLE|(1,99)\n
line 1: this instance's re-paint is not	$EXAMPLE,$(seq -s , 36)\n
line 1: the row has two colourings	$EXAMPLE|$SOLVED\n
line 2: a re-paint in a file cannot name	state,repaint\n$EXAMPLE,@batch.csv\n
line 1: the header has no column \`state\`	run,depth\nshift,3\n
has no rows	state,repaint\n
END
    printf 'run,state\nshift,%s\n' $EXAMPLE >batch.csv
    refuses 2 'line 2: the re-paint is missing' pyramid-solve --batch batch.csv
    printf '"%s"\n' $EXAMPLE $EXAMPLE >batch.csv
    refuses 2 '--batch reads several' pyramid-solve --repaint shift batch.csv
}

members() {
    rm -f pyramid.db
    pyramid-survey --family @family.csv --max-depth 1 --quiet >out
    sql 'SELECT repaint_cycles FROM survey_members' | xargs
}

test_a_family_is_read_from_a_column() {
    local sheet
    while IFS= read -r sheet; do
        printf "$sheet" >family.csv
        same "$sheet: $(members)" "$sheet: (1,3) (3,9)"
    done <<'END'
"(1,3)"\r\n"(3,9)"\r\n
(1,3),,\n,,\n(3,9),,\n
Re-paint\n(1,3)\nedge-flip\n
No.;Cycles;Note\n1;(1,3);a, b\n2;(3,9);(1,2) was wrong\n
id,repaint,depth\n1,(1,3),9\n2,(3,9),11\n
1|tip-edge|(1,3)\n2|edge-flip|(3,9)\n
END
    pyramid-db export survey_members >family.csv
    same "$(members)" '(1,3) (3,9)'
    printf '"(1,3)","(1,2)"\n' >family.csv
    refuses 2 'line 1: the row has two re-paints' pyramid-survey --family @family.csv
    printf '"(1,33"\n"(1,2)"\n' >family.csv
    refuses 2 "line 1: a cycle opens with '('" pyramid-survey --family @family.csv
}

test_the_solver_prints_depths_alone() {
    same "$(pyramid-solve --repaint shift --state $EXAMPLE --depth)" 3
    same "$(pyramid-solve --repaint shift --state $EXAMPLE --depth --json | json .length)" 3
    printf '%s ()\n' $SOLVED "$(swap_stickers $SOLVED 3 9)" >batch
    refuses 1 '1 unsolvable' pyramid-solve --batch --depth batch
    same "$(xargs <out)" '0 unsolvable'
    refuses 2 'does not go with' pyramid-solve --scramble x --depth --fast
}
