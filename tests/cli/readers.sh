# A reader that cannot be sure of its input refuses it, and names the line and the cause.

count_of() { # what option...
    pyramid-group "${@:2}" --json | json ".$1"
}

# Six beads in three pairs make 15 pairings.
ring() {
    printf '%s\n' 'colours red red green green blue blue' 'goal any' 'move S (1,2)(3,6)' 'one-way T 2 3 4 5 6 1'
}

test_a_plain_file_is_never_taken_for_another_puzzle() {
    local change title
    for change in '' 's/colours/Colours/' 's/colours/colour/' 's/colours/COLORS/; s/move/Move/; s/goal/Goal/' \
        '1s/^/name ring\n/'; do
        ring | sed "$change" >p.txt
        same "$change $(count_of classes --puzzle p.txt)" "$change 15"
    done
    for title in 'Ring puzzle' Ring 'Ring (1,2);' 'ring := 3;' '== Ring =='; do
        { echo "$title" && ring; } >p.txt
        refuses 2 'p.txt, line ' pyramid-group --puzzle p.txt
    done
    printf '%s\n' 'The moves are (1,2,3) and' '(1,2), I think.' >p.txt
    refuses 2 'p.txt, line 1' pyramid-group --puzzle p.txt
}

test_a_sheet_loses_no_row() {
    local row=aaaaacdddddaaaccbcccaccbbbcbbdddbbdb,identity note
    printf '%s\n' state,repaint $row '# first batch,"hard ones' $row '# up to here"' $row >quote.csv
    same "$(pyramid-solve --batch quote.csv | wc -l | xargs)" 3
    for note in '#N/A' '#DIV/0!' '#REF!' '#NAME?'; do
        printf '%s\n' note,state,repaint "ok,$row" "$note,$row" >errors.csv
        same "$(pyramid-solve --batch errors.csv | wc -l | xargs)" 2
    done
    printf '%s\n' note,state,repaint "ok,$row" "#2,$row" >number.csv
    refuses 2 'number.csv, line 3' pyramid-solve --batch number.csv
    printf '%s\n' note,state,repaint "\"5 inch,$row" "ok,$row" "6 inch\",$row" >stray.csv
    refuses 2 'stray.csv, line ' pyramid-solve --batch stray.csv
    printf '%s\n' state,repaint $row '#N/A,identity' >lost.csv
    refuses 2 'lost.csv, line 3' pyramid-solve --batch lost.csv
}

test_the_commands_of_a_ksolve_file_hold_scramble_by_scramble() {
    local rules=(--puzzle "$ROOT/tests/data/cases/ksolve-scramble-commands/p.def" --depth)
    local twice=$'ScrambleAlg a\nA2\nEnd'
    printf '%s\n' "$twice" QTM "$twice" "$twice" HTM "$twice" >s.txt
    same "$(pyramid-solve "${rules[@]}" s.txt | xargs)" '1 2 2 1'
    refuses 2 'and --metric in another' pyramid-solve "${rules[@]}" s.txt --metric half
    printf '%s\n' QTM 'MaxDepth 2' "$twice" 'MaxDepth 1' "$twice" >s.txt
    refuses 3 'no solution of at most 1 moves' pyramid-solve "${rules[@]}" s.txt
    same "$(head -n 1 out)" 2
    printf '%s\n' 'Slack 1' "$twice" >s.txt
    refuses 2 's.txt, line 1: Slack above 0' pyramid-solve "${rules[@]}" s.txt
}

test_a_scramble_and_its_solution_solve_the_cube_as_it_is_held() {
    local cube scramble solution
    for cube in 3x3x3 2x2x2; do
        while IFS='|' read -r scramble solution; do
            same "$scramble: $(pyramid-solve --puzzle $cube --scramble "$scramble")" "$scramble: $solution"
        done <<'END'
x U|U'
U x|B'
y R U|U' R'
z2 F|F'
END
    done
}

test_a_cube_with_centres_has_one_goal() {
    same "$(count_of goals --puzzle 3x3x3 --goal rotations)" 1
    same "$(pyramid-solve --puzzle 3x3x3 --goal rotations --depth --scramble "U D' R L' F B' U D'")" 8
}

test_gap_code_that_may_touch_the_group_is_refused() {
    local code
    while read -r code; do
        printf 'gens:=[(1,2,3)];;\n%s\nG:=Group(gens);\n' "$code" >p.g
        refuses 2 'p.g, line 2' pyramid-group --puzzle p.g
    done <<'END'
push:=Add;; push(gens,(1,2));
CallFuncList(Add, [gens,(1,2)]);
ASS_GVAR("gens", [(1,2)]);
ValueGlobal("Add")(gens,(1,2));
ADD_LIST(gens,(1,2));
Perform([(1,2)], function(x) Add(gens,x); end);
r:=rec(f:=Add);; r.f(gens,(1,2));
EvalString("Add(gens,(1,2))");
END
    printf '%s\n' 'gens:=[(1,2,3)];; Print(Length(gens), "\n");' 'G:=Group(gens); Size(G);' >p.g
    same "$(count_of order --puzzle p.g)" 3
    printf '%s\n' 'a1:=(1,2);; a\1:=(1,2,3);;' 'G:=Group(a1);' >p.g
    pyramid-group --puzzle p.g --json >out 2>err && same "$(json .order <out)" 3 || grep -q 'p.g, line' err
}

test_a_move_is_not_dropped_for_its_name() {
    printf '%s\n' 'Set P 4 1' Solved End 'Move A' P '2 1 3 4' End 'Move x' P '2 3 4 1' End >p.tws
    refuses 2 'p.tws, line 8: x is named like a rotation' pyramid-group --puzzle p.tws
    grep -q -e --moves err
    same "$(count_of classes --puzzle p.tws --moves A,x) $(count_of classes --puzzle p.tws --moves A)" '24 2'
    printf '%s\n' 'Move B' P '1 3 2 4' End 'Move C' P '1 2 4 3' End 'Move D' P '4 2 3 1' End >>p.tws
    pyramid-enumerate --puzzle p.tws --dry-run | grep -qx 'moves      A,B,C,D'
}

test_an_export_is_the_same_puzzle_or_is_refused() {
    local format
    for format in tws kpuzzle; do
        refuses 2 'one-way' pyramid-group --repaint shift --export $format
        [[ ! -s out ]]
    done
    pyramid-group --puzzle 2x2x2 --metric quarter --export tws | grep -q '^#.* goal fixed.* metric quarter'
}

test_a_whole_file_has_one_encoding() {
    local encoding
    printf '%s\n' 'stickers 3' 'move Bö’ (1,2,3)' >text
    for encoding in UTF-8 UTF-16 UTF-16LE UTF-16BE WINDOWS-1252; do
        iconv -f UTF-8 -t $encoding text >p.txt
        same "$encoding $(pyramid-enumerate --puzzle p.txt --dry-run --json | json .moves)" "$encoding Bö’"
    done
}

test_a_fault_in_a_pattern_is_not_blamed_on_a_sheet() {
    echo '{"BEAD": {"pieces": [1,2,3,0,4,5], "orientation": [0,0,0,0,0,0],}}' >at.json
    refuses 2 "at.json, line 1: string or '}' expected" \
        pyramid-solve --puzzle "$ROOT/tests/data/cases/target-pattern/p.json" at.json
}
