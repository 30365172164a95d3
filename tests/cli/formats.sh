# Puzzles from files, and by name.

definition() {
    cat <<'END'
Name Sample
Set A 3 3
Set Böse 4 2

Solved
Böse
5 5 9 7
? ? 0 0
End
Move M
A
2 3 1
1 2 0
End
  # an indented comment
MoveTransformation N
A
1 0 2
Böse
1 2 3 0
1 0 0 0
End
MoveSequence Both Later,N
MoveAlias Later M'
Move x
A
1 2 3
1 1 1
End
END
}

state_after() { # file sequence
    pyramid-macro show --puzzle "$1" "$2" --max-depth 0 --json "${@:3}" | json .state
}

first_layers() { # option...
    rm -f layers.db
    enumerate --db layers.db --max-depth 4 --no-table "$@"
    sqlite3 layers.db "SELECT group_concat(classes, ' '), group_order_exact FROM depth_distribution JOIN (SELECT group_order_exact FROM runs)"
}

test_tws_moves_follow_both_conventions() {
    definition >a.tws
    # twsearch's own results for this move.
    same "$(state_after a.tws M)" 'A 2 3 1 / 2 0 1; Böse 5 5 9 7 / ? ? 0 0'
    same "$(state_after a.tws "M'")" 'A 3 1 2 / 2 1 0; Böse 5 5 9 7 / ? ? 0 0'
    sed 's/^Move M/MoveTransformation M/; s/^2 3 1$/1 2 0 /; s/^1 2 0$/2 0 1/' a.tws >b.tws
    same "$(state_after b.tws M)" "$(state_after a.tws M)"
    same "$(state_after a.tws N2)" 'A 1 2 3 / 0 0 0; Böse 9 7 5 5 / 1 0 ? ?'
    same "$(state_after a.tws Both)" "$(state_after a.tws 'M2 N')"
    pyramid-enumerate --puzzle a.tws --dry-run | grep -qx 'moves      M,N,Both'
    pyramid-enumerate --puzzle a.tws --moves x,N2 --dry-run | grep -qx 'moves      x,N2'
}

test_files_read_the_same_however_they_were_saved() {
    local layers format file
    definition >a.tws
    layers=$(first_layers --puzzle a.tws)
    for format in tws kpuzzle gap plain; do
        pyramid-group --puzzle a.tws --export $format >saved 2>err
        same "$format $(first_layers --puzzle saved --metric half)" "$format $layers"
        pyramid-group --puzzle saved --export plain >expected 2>err
        grep -q '^move ' expected
        { printf '\xef\xbb\xbf'; sed 's/$/ \t\r/' saved; } >windows
        tr '\n' '\r' <saved >mac
        iconv -f UTF-8 -t UTF-16 saved >wide
        for file in windows mac wide; do
            pyramid-group --puzzle $file --export plain 2>err | cmp - expected
        done
    done
}

test_the_pyramid_is_exported_with_what_is_lost() {
    pyramid-group --repaint reverse --goal fixed --export tws >p.tws 2>err
    same "$(cat err)" $'the move x is named x_\nthe move * is named P'
    same "$(first_layers --puzzle p.tws | cut -d '|' -f 1)" "$(reference_layers reverse fixed 4)"
    pyramid-group --repaint reverse --export kpuzzle >p.json 2>err
    grep -q 'one goal' err
    pyramid-group --repaint shift --export plain >p.txt 2>err
    same "$(cat err)$(first_layers --puzzle p.txt | cut -d '|' -f 1)" "$(reference_layers shift any 4)"
}

test_a_run_outlives_its_file() {
    definition >a.tws
    enumerate --puzzle a.tws
    pyramid-solve --puzzle a.tws --scramble 'M N3' --stored-only >expected
    rm a.tws
    pyramid-db verify --all >checked
    pyramid-solve --run a.tws --scramble 'M N3' --stored-only | cmp - expected
    sql 'SELECT input FROM hardest' | pyramid-solve --run a.tws --batch | cmp - <(sql 'SELECT solution FROM hardest')
    pyramid-group --run a.tws --export tws | grep -qx 'Set A 3 3'
}

test_scramble_files_and_patterns_are_solved() {
    definition >a.tws
    printf '%s\n' 'Scramble one' A '2 3 1' '2 0 1' End 'ScrambleState two' A '2 0 1' '2 1 0' End \
        'ScrambleAlg three' "N' x" ' x x' End >a.scr
    same "$(pyramid-solve --puzzle a.tws a.scr)" $'M\'\nM\nN'
    echo '{"A": {"pieces": [1,2,0], "orientation": [2,0,1]},
           "B\u00f6se": {"pieces": [4,4,8,6], "orientation": [0,0,0,0], "orientationMod": [1,1,0,0]}}' >a.json
    same "$(pyramid-solve --puzzle a.tws a.json)" "M'"
    printf '%s\n' 'Scramble bad' Böse '5 5 9 7' End >bad.scr
    refuses 2 'bad.scr, line 1: entry 1 of Böse must ignore' pyramid-solve --puzzle a.tws bad.scr
    refuses 1 'one corner is twisted' pyramid-solve --puzzle 2x2x2 --state '1 2 3 4 5 6 7 8 / 1 0 0 0 0 0 0 0'
    refuses 2 'appears more often' pyramid-solve --puzzle 2x2x2 --state '1 1 3 4 5 6 7 8'
}

test_kpuzzle_has_derived_moves_and_partial_orientations() {
    cat >k.json <<'END'
{"$schema": null, "name": "k", "orbits": [{"orbitName": "P", "numPieces": 3, "numOrientations": 4}],
 "defaultPattern": {"P": {"pieces": [0, 1, 2], "orientation": [0, 0, 0], "orientationMod": [2, 0, 1]}},
 "moves": {"T": {"P": {"permutation": [0, 1, 2], "orientationDelta": [1, 0, 0]}},
           "y'": {"P": {"permutation": [1, 2, 0], "orientationDelta": [0, 0, 0]}}},
 "derivedMoves": {"V": "[y: U] . // a pause", "U": "[y: T]"}}
END
    refuses 2 'choose them with --moves' pyramid-group --puzzle k.json
    same "$(pyramid-group --puzzle k.json --moves T,U,V --json | json .reachable)" 8
    same "$(state_after k.json '(T U V)3' --moves T,U,V)" '0 1 2 / 1 3 ?'
}

test_gap_files_are_scanned() {
    printf '%s\n' '# CayleyPy' 'M_a:=(1,2,3,4);' 'M_b:=(1,2);' 'Gen:=[' 'M_a,M_b' '];' 'ip:=[[1],[3,4]];' >c.gap
    same "$(pyramid-group --puzzle c.gap --json | json .reachable) $(state_after c.gap a)" '12 3123'
    printf 'G := Group( (1,2,3,4,5),\n  (1, 2)\n  (3,4) );\nSize(G);' >g.g
    same "$(pyramid-group --puzzle g.g --json | json .order)" 60
    printf '(1,2)\n(1,2,3)\n' >bare
    same "$(pyramid-group --puzzle bare --json | json .order)" 6
    printf 'a := (1,2);; b := (2,3);; c := (3,4);; G := Group(a, b);' >some.g
    same "$(pyramid-group --puzzle some.g --json | json .order)" 6
}

test_faults_are_named_with_their_line() {
    local text cause head='Set A 3 1\nSolved\nEnd\n'
    while IFS='|' read -r text cause; do
        printf "$text" >bad
        refuses 2 "bad, line $cause" pyramid-group --puzzle bad
    done <<END
${head}Illegal A 1 2|4: Illegal is not supported
${head}Block\nEnd|4: Block is not supported
${head}Move R\nA\n1 3 3\nEnd|4: the row of A is not a permutation
${head}Move R\nA\n1 2\nEnd|6: this row of A has too few
${head}Move R\nA\n1 2 3\n0 0 1\nEnd|7:
${head}Move R\nB\n1 2 3\nEnd|5: expected End or a set
${head}Move R\nA\n2 3 1|4: this block has no End
${head}Move R\nEnd\nMove R\nEnd|6: there are two moves
${head}MoveSequence P Q\nMoveAlias Q P|4: P is defined in terms of itself
${head}MoveSequence P Z|4: the sequence of P
${head}|3: the puzzle has no moves
Set A 3 2\nSolved\nA\n1 ? 3\nEnd|4: '?' may stand only
Set A 99999999999999999999 7|1:
Set A 255 127|1: the limit is
{"orbits": [\n1,]}|2: unexpected token
{"a": $(printf '[%.0s' {1..3000})|1: maximum parsing depth
a := (1,2);\nb := a^2;|2: '^' is not supported
G := SymmetricGroup(5);|1: 'SymmetricGroup' is not supported
a := (1,16385);|1: points run
stickers 3\nmove R (1,4)|2: 4 is not a position
colours a b\ngoal some|2: the goal is any or fixed
hello|1: this is not a puzzle
END
    echo '{"orbits": [], "defaultPattern": {}}' >bad
    refuses 2 'bad, at defaultPattern: a puzzle has from 1' pyramid-group --puzzle bad
    sed 's/"numPieces": *[0-9]*/"numPieces": "many"/' "$ROOT/tests/release/puzzles/half-skewb.json" >bad
    refuses 2 'bad, at orbits' pyramid-group --puzzle bad
    grep -q numPieces err
    refuses 2 'larger than the limit' pyramid-group --puzzle /dev/zero
    refuses 2 'no such file' pyramid-group --puzzle absent.tws
    refuses 2 'pancake:N' pyramid-group --puzzle pancake:1
}

test_the_classics_have_their_published_orders() {
    local name order
    for name in 3x3x3=43252003274489856000 2x2x2=88179840 skewb=3149280 pyraminx=75582720 m24=244823040 lrx:5=120; do
        same "${name%=*}=$(pyramid-group --puzzle "${name%=*}" --json | json .order)" "$name"
    done
    same "$(pyramid-macro show --puzzle 3x3x3 'R U' --max-depth 0 --json | json .order)" 105
    same "$(pyramid-macro show --puzzle 3x3x3 "R U2 D' B D'" --max-depth 0 --json | json .order)" 1260
    same "$(first_layers --puzzle 3x3x3 | cut -d '|' -f 1)" '1 18 243 3240 43239'
}

test_many_stickers_great_depths_and_several_one_way_moves() {
    local engine
    # Two rings that only turn forward: depth d holds the pairs (i, j) with i + j = d.
    printf 'stickers 1030\none-way A (%s)\none-way B (%s)\n' "$(seq -s , 300)" "$(seq -s , 1021 1030)" >rings
    for engine in dense sparse; do
        enumerate --puzzle rings --engine $engine --db $engine.db --samples 0
        same "$(sqlite3 $engine.db 'SELECT max(depth), sum(classes), max(classes) FROM depth_distribution')" '308|3000|10'
        same "$(pyramid-solve --puzzle rings --db $engine.db --scramble A --stored-only | wc -w)" 299
    done
}
