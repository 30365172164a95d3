# Other goals and other generators, from the command line and in stored runs.
CASES=$ROOT/tests/data/cases

counts() { # option...
    pyramid-group "$@" --json >counts.json
    local name
    for name in order reachable goals classes solvable; do json .$name <counts.json; done | xargs
}

states() { # run
    sql "SELECT group_concat(states, ' ') FROM depth_distribution WHERE run = '$1'"
}

state_of() { # scramble
    pyramid-macro show --puzzle 3x3x3 "$1" --max-depth 0 --json --quiet | json .state
}

# The stored hardest positions are solved again, with the table and without it.
check_run() { # run
    pyramid-db verify --all --quiet >verified
    sql "SELECT solution FROM hardest WHERE run = '$1' LIMIT 3" >expected
    sql "SELECT input FROM hardest WHERE run = '$1' LIMIT 3" >inputs
    pyramid-solve --run "$1" --batch --stored-only inputs | cmp - expected
    rm -f slim.db
    pyramid-db slim slim.db --quiet
    pyramid-solve --db slim.db --run "$1" --batch inputs | cmp - expected
}

# The 24 centres of a 4x4x4, four to a face, under its inner layers, its faces and two rotations.
big_cube_centres() {
    awk 'function turn(name, axis, low, high,   i, j, p, q) {
             printf "Move %s\nCENTRE\n", name
             for (i = 0; i < n; i++) {
                 split(at[i], p)
                 for (j = 1; j <= 3; j++) q[j] = p[j]
                 if (p[axis] >= low && p[axis] <= high) {
                     q[axis % 3 + 1] = p[(axis + 1) % 3 + 1]
                     q[(axis + 1) % 3 + 1] = -p[axis % 3 + 1]
                 }
                 printf "%d ", number[q[1] " " q[2] " " q[3]]
             }
             print "\nEnd"
         }
         BEGIN {
             printf "Set CENTRE 24 1\nSolved\nCENTRE\n"
             for (n = 0; n < 24; n++) {
                 face = int(n / 4); axis = face % 3
                 p[axis] = face < 3 ? 3 : -3; p[(axis + 1) % 3] = n % 2 * 2 - 1; p[(axis + 2) % 3] = int(n / 2) % 2 * 2 - 1
                 number[at[n] = p[0] " " p[1] " " p[2]] = n + 1
                 printf "%d ", face + 1
             }
             print "\nEnd"
             split("R U F", outer); split("L D B", opposite); split("x y z", whole)
             for (axis = 1; axis <= 3; axis++) {
                 turn(outer[axis], axis, 3, 3); turn(opposite[axis], axis, -3, -3)
                 turn(outer[axis] "w", axis, 1, 3); turn(whole[axis], axis, -3, 3)
             }
         }'
}

test_a_sequence_is_one_generator() {
    local puzzle=$CASES/compound-generators/p.tws
    enumerate --puzzle "$puzzle" --moves 'A B,B' --metric forward --max-depth 5 --name it
    same "$(layers it) $(sql 'SELECT moves FROM runs')" '1 2 4 7 12 21 B,(A B)'
    check_run it
    enumerate --puzzle "$puzzle" --moves 'B (AB)' --metric forward --max-depth 5 --name again
    same "$(sql "SELECT alias_of FROM runs WHERE run = 'again'")" it
    same "$(pyramid-enumerate --puzzle "$puzzle" --moves 'A B' --dry-run --json | json .moves)" A,B
    refuses 2 "'AB' is not a base move" pyramid-group --puzzle "$puzzle" --moves AB
    refuses 2 "column 3: 'C' is not a move" pyramid-group --puzzle "$puzzle" --moves 'A C,B'
    refuses 2 'has no moves' pyramid-group --puzzle "$puzzle" --moves '(),B'
}

# twsearch's layers, from its own 3x3x3 with the sequence as a move.
test_the_cube_under_a_slice_and_a_face() {
    enumerate --puzzle 3x3x3 --moves "(RL'),D" --max-depth 11 --name it --hardest 3 --samples 0
    same "$(layers it)" '1 6 18 54 161 472 1392 4104 12048 35116 101964 291200'
    check_run it
    same "$(pyramid-solve --run it --scramble "R L' D2")" "D2 (R L')'"
}

test_a_sequence_with_the_repaint_is_one_way() {
    enumerate --repaint shift --moves 'x*,uv' --max-depth 6 --name it
    same "$(sql 'SELECT moves, repaint_name FROM runs')" '(x*),(uv)|shift'
    same "$(layers it | cut -d ' ' -f 1-2)" '1 3'
    check_run it
    same "$(pyramid-solve --run it --scramble uv)" "(uv)'"
}

test_a_scramble_starts_from_the_position_given() {
    local puzzle=$CASES/position-then-moves/p.tws
    same "$(pyramid-solve --puzzle "$puzzle" --state '2 6 3 1 4 5' --scramble 'A B' --depth)" 1
    printf '2 6 3 1 4 5\n1 2 3 4 5 6\n' >two
    same "$(pyramid-solve --puzzle "$puzzle" --batch two --scramble 'A B' --depth | xargs)" '1 2'
    # The re-paint in the scramble is the instance's own.
    echo "$EXAMPLE $SHIFT" >instance
    same "$(pyramid-solve instance --scramble 'u*')" W
    pyramid-macro explain --puzzle quadrants --state 213456789 --scramble a --json | json .state >explained
    same "$(cat explained)" 423516789
}

test_each_sequence_gets_a_key_to_play_it() {
    printf FG | pyramid-play --moves xu,uv --scramble 'uv xu' >played
    grep -qF 'f=(xu) g=(uv)' played
    same "$(grep '^depth' played | tail -n 1)" 'depth: 0, solved'
}

test_another_solved_state() {
    local folder=$CASES/target-pattern
    same "$(pyramid-solve --puzzle "$folder/p.json" --solved "@$folder/target.json" "$folder/start.json" --depth)" 4
    enumerate --puzzle "$folder/p.json" --solved "@$folder/target.json" --name it
    enumerate --puzzle "$folder/p.json" --solved '0 1 2 2 2 2' --name typed
    printf '%s\n' Solved BEAD '1 2 3 3 3 3' End >goal.txt
    enumerate --puzzle "$folder/p.json" --solved @goal.txt --name block
    same "$(sql 'SELECT DISTINCT coalesce(alias_of, run), solved, reachable FROM runs')" 'it|0 1 2 2 2 2|30'
    check_run it
    same "$(counts --run it --solved solved)" '120 120 1 120 120'
    same "$(counts --puzzle pancake:5 --solved 11122)" '120 10 1 10 10'
    refuses 2 '--solved: expected 6 pieces' pyramid-group --puzzle "$folder/p.json" --solved '0 1'
    printf '%s\n' 'ScrambleAlg a' A End 'ScrambleAlg b' B End >two.txt
    refuses 2 'only one can be the goal' pyramid-group --puzzle "$folder/p.json" --solved @two.txt
}

# The published tables of the cross, and of the corners' orientation.
test_stages_of_the_cube() {
    enumerate --puzzle 3x3x3 --omit corners --solved '1 1 1 1 5 6 7 8 1 1 1 1 / ? ? ? ? 0 0 0 0 ? ? ? ?' --name cross
    same "$(layers cross)" '1 15 158 1394 9809 46381 97254 34966 102'
    enumerate --puzzle 3x3x3 --omit edge --solved 'corner 1 1 1 1 1 1 1 1' --name twists
    same "$(layers twists)" '1 4 34 186 816 1018 128'
    check_run cross
    same "$(pyramid-solve --run cross --scramble "U R F" --depth)" 2
}

test_part_of_an_orientation_may_count() {
    printf '%s\n' 'Set P 2 4' Solved End 'Move T' P '1 2' '1 0' End >p.tws
    enumerate --puzzle p.tws --solved '1 2 / 0%2 0' --name half
    enumerate --puzzle p.tws --name whole
    same "$(layers half), $(layers whole)" '1 1, 1 3'
    check_run half
    refuses 2 'twists of P' pyramid-group --puzzle p.tws --solved '1 2 / 0%3 0'
}

test_omitted_sets_may_still_be_in_a_position() {
    local solve=(pyramid-solve --puzzle "$CASES/omit-set/p.tws")
    same "$("${solve[@]}" --omit PEG --scramble 'A B A B B A B' --depth)" 4
    same "$("${solve[@]}" --omit PEG --state 'BEAD 4 1 2 3 5 6; PEG 4 3 2 1')" "A'"
    same "$("${solve[@]}" --omit BEAD --state 'BEAD 4 1 2 3 5 6; PEG 2 1 3 4')" A
    printf '%s\n' 'Scramble s' PEG '2 1 3 4' BEAD '4 1 2 3 5 6' End >s.txt
    same "$("${solve[@]}" --omit PEG s.txt)" "A'"
    refuses 2 "'RING' is not a set: they are BEAD,PEG" "${solve[@]}" --omit RING --scramble A
    refuses 2 'leaves no pieces' "${solve[@]}" --omit PEG,BEAD --scramble A
    same "$(counts --puzzle 3x3x3 --omit edge)" "$(counts --puzzle 2x2x2)"
}

test_the_pyramid_without_some_of_its_pieces() {
    enumerate --repaint edge-flip --omit tip,centre --goal fixed --name it
    same "$(sql 'SELECT omit, reachable, repaint_name FROM runs')" 'tip,centre|23040|edge-flip'
    check_run it
    same "$(pyramid-solve --run it --state $SOLVED --scramble x)" X
    refuses 2 'the re-paint * exchanges stickers' pyramid-group --repaint shift --omit tip
}

test_rotations_that_rename_colours_merge_states() {
    enumerate --puzzle "$CASES/rotated-goal/p.tws" --goal rotations --name it
    same "$(states it), $(layers it)" '4 28 92 332 880 1012 172, 1 7 23 83 220 253 43'
    same "$(sql 'SELECT goal, goals, classes, symmetries FROM runs')" 'rotations|4|630|'
    check_run it
    enumerate --puzzle "$CASES/rotated-goal/p.tws" --goal rotations --engine dense --name it --db dense.db
    same "$(PYRAMID_DB=dense.db layers it)" "$(layers it)"
    refuses 2 'has no rotations' pyramid-group --puzzle pancake:4 --goal rotations
    pyramid-db merge --db merged.db pyramid.db --quiet
    same "$(sqlite3 merged.db 'SELECT goal FROM runs')" rotations
}

test_rotations_that_do_not_are_several_goals() {
    enumerate --puzzle 3x3x3 --omit corner --goal rotations --name it --hardest 5 \
        --solved '1 1 1 1 2 2 2 2 1 1 1 1 / ? ? ? ? ? ? ? ? ? ? ? ?'
    same "$(sql 'SELECT goals, classes, solvable FROM runs') $(layers it | cut -d ' ' -f 1-2)" '6|495|495 6 72'
    same "$(states it)" "$(layers it)"
    check_run it
}

# Under R and U alone, the corners' goals lie in 24 components, and a position may be in any.
test_every_component_is_drawn_from_and_solved_quickly() {
    local rules=(--puzzle 2x2x2 --moves R,U --goal rotations) state solution
    same "$(counts "${rules[@]}")" '29160 29160 1 29160 699840'
    pyramid-group "${rules[@]}" --random 300 >positions
    same "$(cut -d ' ' -f 6,7,15,16 positions | sort -u | wc -l | xargs)" 24
    pyramid-group --puzzle 3x3x3 --goal rotations --random 4 >positions
    pyramid-solve --puzzle 3x3x3 --goal rotations --fast --batch positions >solutions 2>err
    while IFS='|' read -r state solution; do
        same "$(pyramid-solve --puzzle 3x3x3 --goal rotations --state "$state" --scramble "$solution" --depth)" 0
    done < <(paste -d '|' positions solutions)
}

test_the_centres_of_a_big_cube_have_24_goals() {
    big_cube_centres >p.tws
    # 24! / 4!^6 colourings.
    same "$(counts --puzzle p.tws --goal rotations | cut -d ' ' -f 2-)" \
        '3246670537110000 24 135277939046250 3246670537110000'
    same "$(pyramid-solve --puzzle p.tws --goal rotations --scramble 'x y Rw')" "Rw'"
}

# The published table of the 2x2x2, which is usually made with one corner fixed.
test_the_small_cube_in_any_orientation() {
    enumerate --puzzle 2x2x2 --goal rotations --max-depth 6 --name it --hardest 3
    same "$(layers it)" '1 9 54 321 1847 9992 50136'
    check_run it
    same "$(pyramid-solve --run it --scramble "R L' U D'" --depth)" 0
}

test_a_survey_keeps_apart_what_its_goal_does() {
    printf '%s\n' '(1,5)' '(28,32)' >two
    pyramid-survey --family @two --max-depth 1 --quiet >kinds
    same "$(wc -l <kinds | xargs)" 1
    pyramid-survey --family @two --max-depth 1 --solved "${SOLVED//[bc]/a}" --quiet >kinds
    same "$(wc -l <kinds | xargs)" 2
}

test_rotations_wide_moves_and_slices_relabel_the_faces() {
    local given faces
    while IFS='|' read -r given faces; do
        same "$given $(state_of "$given")" "$given $(state_of "$faces")"
    done <<'END'
x U y U z U|F F D
y F R B L|R B L F
z2 U R F|D L F
r U r' l' U l|L F L' R' F R
Uw R Uw' Dw R Dw'|D B D' U F U'
f R f' b U b'|B U B' F R F'
M2 U M2 U2 M2 U M2|R2 L2 D R2 L2 U2 R2 L2 D R2 L2
[E: R] [S: U]|U D' F U' D F' B L F B'
[x: U] [M, U]|F R L' B R' L U'
END
    same "$(pyramid-solve --puzzle 2x2x2 --scramble 'x U')" "U'"
    printf '%s\n' 'ScrambleAlg a' x U End >s.txt
    same "$(pyramid-solve --puzzle 3x3x3 s.txt)" "U'"
    same "$(pyramid-solve --puzzle 3x3x3 --moves R2,U,F2 --scramble "y' R2 y")" F2
    refuses 2 'moves the centres' pyramid-group --puzzle 3x3x3 --moves M,U
}
