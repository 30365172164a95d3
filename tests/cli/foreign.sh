# The names, commands and sizes that other programs' files have. The figures come from naive searches.
CASES=$ROOT/tests/data/cases

layers_of() { # option...
    rm -f pyramid.db
    enumerate --name it "$@"
    layers it
}

# Every stored solution must solve its position when it is read as a scramble.
solutions_read_back() {
    local state solution
    pyramid-db verify --all --quiet >verified
    while IFS='|' read -r state solution; do
        same "$(pyramid-solve --run it --state "$state" --scramble "$solution" --depth)" 0
    done < <(sql 'SELECT state, solution FROM hardest LIMIT 5')
}

test_an_unsolvable_position_of_commuting_moves_is_refused() {
    refuses 1 unsolvable pyramid-solve --puzzle "$CASES/hang-commuting/dial.txt" --state '2 1 3 4'
}

test_a_move_wins_over_a_power_and_the_power_reads_back() {
    local puzzle=$CASES/tws-numbered-moves/p.tws
    same "$(layers_of --puzzle "$puzzle" --metric quarter --max-depth 2)" '1 26 501'
    same "$(pyramid-solve --puzzle "$puzzle" --scramble f12)" "f12'"
    same "$(pyramid-solve --puzzle "$puzzle" --scramble 'f1 f1')" '(f1)2'
    same "$(pyramid-macro show --puzzle "$puzzle" 'f1 f1 f2 f2' --json | json .sequence)" '(f1)2 f22'
    printf '%s\n' 'stickers 6' 'metric half' 'move R (1,2,3,4,5)' "move R' (1,6)" 'move R2 (2,6)' \
        'move (R) (3,6)' >p.txt
    same "$(pyramid-solve --puzzle p.txt --scramble R) $(pyramid-solve --puzzle p.txt --scramble R3)" "( R )' ( R )2"
    layers_of --puzzle p.txt >layers
    solutions_read_back
}

test_names_may_have_brackets() {
    local puzzle=$CASES/bracket-move-name/p.tws
    same "$(layers_of --puzzle "$puzzle" --max-depth 3)" '1 5 12 30'
    solutions_read_back
    same "$(pyramid-solve --puzzle "$puzzle" --moves '[A,B]' --scramble '[A,B]')" "[A,B]'"
    { cat "$puzzle" && echo 'MoveAlias C [A,B],A'; } >p.tws
    same "$(pyramid-solve --puzzle p.tws --scramble "C A'")" "[A,B]'"
    printf 'stickers 2\nmove a) (1,2)\n' >p.txt
    refuses 2 'no unmatched bracket' pyramid-group --puzzle p.txt
}

test_exports_have_names_that_their_programs_read() {
    local format expected
    local rules=(--puzzle "$CASES/tws-numbered-moves/p.tws" --moves 'f0,f1,f12,f2 f3')
    expected=$(layers_of "${rules[@]}" --max-depth 3)
    for format in tws kpuzzle gap plain; do
        pyramid-group "${rules[@]}" --export $format >p.$format 2>err
        same "$format $(layers_of --puzzle p.$format --metric half --max-depth 3)" "$format $expected"
        sql 'SELECT moves FROM runs' >>names
    done
    same "$(xargs <names)" 'f0,f1,move13_,move14_ fA,fAA,fL,ffN f0,f1,f12,move14_ f0,f1,f12,move14_'
    pyramid-group --repaint reverse --export kpuzzle >p.json 2>err
    same "$(pyramid-enumerate --puzzle p.json --max-depth 1 --dry-run --json | json .moves)" xA,u,v,w,P
    sed 's/"BEAD"/"a bead"/g' "$CASES/target-pattern/p.json" >p.json
    pyramid-group --puzzle p.json --export tws >p.tws 2>err
    same "$(pyramid-group --puzzle p.tws --json | json .order)" 120
}

test_ksolve_files() {
    same "$(layers_of --puzzle "$CASES/ksolve-ignore/p.def" --max-depth 4)" '1 7 24 84 272'
    { cat "$CASES/ksolve-ignore/p.def" && printf '%s\n' ParallelMoves 'P Q' End; } >p.def
    same "$(layers_of --puzzle p.def --max-depth 2)" '1 7 24'
    local folder=$CASES/ksolve-scramble-commands
    same "$(pyramid-solve --puzzle "$folder/p.def" --batch --depth "$folder/s.txt" 2>err)" 3
    printf '%s\n' 'RandomScramble r' End 'Scramble by its state' BEAD '4 1 2 3 5 6' End >s.txt
    same "$(pyramid-solve --puzzle "$folder/p.def" s.txt 2>err)" "A'"
    grep -q 'RandomScramble in s.txt is passed over' err
    echo QTM >s.txt
    refuses 2 'there is no scramble' pyramid-solve --puzzle "$folder/p.def" s.txt
    printf '%s\n' 'ScrambleAlg a' 'A # first' 'B C' End >s.txt
    refuses 2 "line 3: column 3: 'C' is not a move" pyramid-solve --puzzle "$folder/p.def" s.txt
    printf '%s\n' 'Set P 2 1' Solved P '1 2' '0 1' End Block P '1 2' End >bandaged.def
    refuses 2 'line 7: Block is not supported: bandaging' pyramid-group --puzzle bandaged.def
}

test_cubing_js_files() {
    same "$(layers_of --puzzle "$CASES/kpuzzle-name-twice/p.json" --moves A,B)" '1 6 18 45 40 9 1'
    sed 's/"B"/"rv"/' "$CASES/target-pattern/p.json" >p.json
    refuses 2 'rv is named like a rotation' pyramid-group --puzzle p.json
    same "$(pyramid-group --puzzle p.json --goal rotations --json | json .solvable)" 16
    sed 's/"B"/"rev"/' "$CASES/target-pattern/p.json" >p.json
    same "$(pyramid-group --puzzle p.json --json | json .order)" 120
    cat >clock.json <<'END'
{"definition": {"orbits": [{"orbitName": "DIALS", "numPieces": 2, "numOrientations": 12}],
 "defaultPattern": {"DIALS": {"pieces": [0, 1], "orientation": [0, 0]}},
 "moves": {"T": {"DIALS": {"permutation": [0, 1], "orientationDelta": [13, -1]}}}}}
END
    echo '{"kpuzzle": {}, "patternData": {"DIALS": {"pieces": [0, 1], "orientation": [2, 10]}}}' >at.json
    same "$(pyramid-solve --puzzle clock.json at.json)" "T2'"
    printf '%s\n' 'Set DIALS 2 12' Solved End 'Move T' DIALS '1 2' '-1 1' End >clock.tws
    same "$(pyramid-solve --puzzle clock.tws at.json)" T2
}

# Keys of more than 65,536 bits, in threads, on the stack that the manual asks for.
test_the_most_stickers() {
    ulimit -s 1024
    printf 'stickers 16384\nmove A (%s)\nmove B (1,2)\n' "$(seq -s , 16384)" >p.txt
    same "$(layers_of --puzzle p.txt --max-depth 4 --threads 2 --hardest 2 --samples 1)" '1 3 6 12 24'
    same "$(pyramid-solve --puzzle p.txt --db none --scramble "A B A B A A" --threads 2)" "A' A' B A' B A'"
    echo 'G := Group((16380,16381,16384), (16381,16382,16383,16379));' >p.g
    same "$(pyramid-group --puzzle p.g --json | json .order)" 720
    echo 'stickers 16385' >p.txt
    refuses 2 16384 pyramid-group --puzzle p.txt
}

test_the_most_sets() {
    { seq -f 'Set S%g 1 1' 16381 && printf '%s\n' 'Set P 3 1' Solved End 'Move A' P '2 3 1' End; } >p.tws
    same "$(layers_of --puzzle p.tws)" '1 2'
    same "$(sql 'SELECT input FROM hardest' | pyramid-solve --run it --batch | sort | tr '\n' ' ')" "A A' "
    { echo 'Set MORE 1 1' && cat p.tws; } >more.tws
    refuses 2 'the limit is 16384 stickers' pyramid-group --puzzle more.tws
}
