# pyramid-macro, on the quadrant puzzle and on the pyramid.

macro() { # command option...
    pyramid-macro "$1" --puzzle quadrants --quiet "${@:2}"
}

rows() { # path columns, of the JSON on standard input
    cat >json.in
    sqlite3 :memory: "SELECT $2 FROM json_each(CAST(readfile('json.in') AS TEXT), '\$$1')"
}

# The sequences are from a forum solution of 2004 signed Charlie. The fewest moves are from a full search.
K='CDcd aDAdabAB DCdc A'
TABLE="adAD|183426759|(2,5,8)|4
abAB|213465789|(1,2)(5,6)|4
aBAb|351426789|(1,3)(2,5)|4
aaddaadd|923416785|(1,5,9)|6
abAB adAD abAB|823451769|(1,6,8)|6
aDAdabAB|613452789|(1,2,6)|6
CDcd aDAdabAB DCdc|513426789|(1,2,5)|6
$K|123546789|(4,5)|7
Abb $K BBa|321456789|(1,3)|7
Add $K DDa|923456781|(1,9)|7
dAD $K daD|523416789|(1,5)|5
aaD $K dAA|163452789|(2,6)|7
aad $K DAA|183456729|(2,8)|9
a $K A|153426789|(2,5)|7
aa $K AA|213456789|(1,2)|5
AD $K da|623451789|(1,6)|7"

test_each_known_sequence_is_shown_and_its_effect_found() {
    local sequence state cycles fewest written found
    while IFS='|' read -r sequence state cycles fewest; do
        macro show "$sequence" --json >shown
        same "$(json .state <shown) $(json .cycles <shown) $(json .shortest_length <shown)" "$state $cycles $fewest"
        same "$(quadrant_board "$(json .shortest <shown)")" "$state"
        written=${sequence// /}
        found=$(macro find --target "$cycles" --json | json '[0].sequence')
        same "$(quadrant_board "$found")" "$state"
        ((${#found} <= ${#written}))
    done <<<"$TABLE"
}

test_show_marks_cancels_and_refuses() {
    macro show '[a, d] bB (a)4' >shown
    same "$(head -n 3 shown)" $' 1 [8] 3\n 4 [2] 6\n 7 [5] 9'
    grep -qx 'sequence  adAD (4 moves)' shown
    grep -qx 'order     3' shown
    grep -qx 'parity    even' shown
    same "$(macro show aaa --json | json .sequence) $(macro show aaa --json | json .parity)" 'A odd'
    same "$(macro show aa --metric half --json | json .length) $(macro show A --metric forward --json | json .sequence)" '1 aaa'
    same "$(pyramid-macro show --puzzle quadrants:4x4 aiA --json | json .sequence)" i
    same "$(pyramid-macro show --repaint '(1,2,3)' '[*: x]' --json | json .sequence)" '*x**'
    same "$(pyramid-macro show --repaint shift "(u*W)'" --json | json .state)" "$EXAMPLE"
    pyramid-macro show --repaint shift '(xu*)9' --max-depth 5 | grep -q 'at least 6 moves'
    refuses 2 'column 4' macro show '[a,e]'
    refuses 2 'give a sequence' macro show
}

test_find_filters_and_keeps_one_of_each_class() {
    same "$(macro find --effect swap --json | rows '' 'count(*)')" 8
    macro find --effect '3-cycles' --keep 1,2,3 --json | rows '' "value ->> 'length', value ->> 'state'" >found
    sort -c -s -n found
    same "$(matches -vc '|123' found)" 0
    same "$(sql "SELECT count(*) FROM macros WHERE rules = 'quadrants' AND effect = 'swap'")" 8
    same "$(macro find --target 183426759 --json | json '[0].macro')" '[a, d]'
    refuses 1 'no sequence' pyramid-macro find --target '(3,9)'
    refuses 3 'no such macro' macro find --effect flip
    refuses 2 '--keep' macro find --keep corners
}

test_find_gives_the_pyramids_edge_macros() {
    local effect moved
    for effect in 3-cycle:6 double-flip:4; do
        pyramid-macro find --effect ${effect%:*} --keep tips,centres --json | json '[0].sequence' >answer
        printf '%s\n' ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij "$SHIFT" >in
        moved=$(cmp -l <(play_out in answer) <(head -n 1 in) | awk '{ print $1 }' || true)
        same "$(grep -cxE '3|9|12|14|15|17|18|20|24|30|33|35' <<<"$moved") $(wc -l <<<"$moved")" "${effect#*:} ${effect#*:}"
    done
}

test_prove_derives_all_swaps() {
    local cycles sequence
    macro prove --json >proof
    same "$(rows .swaps "count(DISTINCT value ->> 'cycles'), count(DISTINCT value ->> 'kind')" <proof)" '36|8'
    rows .swaps "value ->> 'cycles', value ->> 'shortest_length', value ->> 'sequence'" <proof >swaps
    while IFS='|' read -r cycles _ sequence; do
        same "$(quadrant_board "$sequence")" "$(swap_stickers 123456789 "${cycles:1:1}" "${cycles:3:1}")"
    done <swaps
    same "$(tail -n 8 <<<"$TABLE" | cut -d '|' -f 3,4 | grep -cFf - swaps)" 8
    macro prove | grep -q 'all 36 swaps, in 8 kinds'
}

test_prove_says_what_holds_instead() {
    local rules
    for rules in '--puzzle quadrants:3x2' '--puzzle quadrants:4x4:3' '--puzzle topspin:9:4' '--repaint edge-flip' '--puzzle quadrants:4x3'; do
        pyramid-macro prove $rules --json --max-depth 3 >proof
        pyramid-group $rules --json >group
        same "$(json .group <proof) $(json .order <proof)" "$(json .is <group) $(json .order <group)"
    done
    same "$(pyramid-macro prove --puzzle quadrants:3x2 --json | json .index)" 6
    pyramid-macro prove --puzzle topspin:9:4 | grep -q 'the group is alternating'
}

test_explain_solves_a_piece_at_a_time() {
    macro explain 987654321 --json >lesson
    same "$(quadrant_board "$(json .sequence <lesson)" 987654321)" 123456789
    same "$(quadrant_board "$(json .shortest <lesson)" 987654321)" 123456789
    same "$(rows .steps "value ->> 'state'" <lesson | tr '\n' ' ')" '187654329 127654389 123654789 123456789 '
    macro explain --scramble abcd | grep -q 'shortest solution has 4: DCBA'
    pyramid-macro explain --puzzle topspin:9:4 --scramble '(R F)5' --json | json '.steps[#-1].state' | grep -qx '1 *2 *3 *4 *5 *6 *7 *8 *9'
    refuses 2 'needs every swap' pyramid-macro explain solved
    refuses 1 'could be solved if' pyramid-macro explain --puzzle quadrants:3x2 213456
}

test_the_twenty_hardest_boards_are_stored() {
    local state solution
    enumerate --puzzle quadrants
    same "$(sql 'SELECT count(*), min(depth), sum(is_antipode) FROM hardest')" '20|11|20'
    while IFS='|' read -r state solution; do
        same "${#solution} $(quadrant_board "$solution" "$state")" '11 123456789'
    done < <(sql 'SELECT state, solution FROM hardest')
}

test_play_has_a_hint_at_any_depth_and_hints_make_progress() {
    local state keys='?' lengths=()
    state=$(pyramid-group --repaint scatter --random 1)
    for _ in 1 2 3; do
        printf %s "$keys" | pyramid-play --repaint scatter --state "$state" | tail -n 3 >out
        grep -q '^depth: at least' out
        keys+="$(sed -n 's/^hint: //p' out)?"
        lengths+=("$(sed -n 's/^it begins a solution of \([0-9]*\) moves, not proven shortest$/\1/p' out)")
    done
    ((lengths[0] <= 25 && lengths[1] < lengths[0] && lengths[2] < lengths[1]))
}

test_play_reads_keys_from_a_pipe() {
    last() { printf "$1" | pyramid-play "${@:2}" | tail -n 3 | tr '\n' ' '; }
    same "$(last 'ab-\e[A\eOD\e[1;5C' --puzzle quadrants)" 'state: 413526789 moves: a depth: 1 '
    same "$(last 'abRd\ea' --puzzle quadrants)" 'state: 123485796 moves: d depth: 1 '
    same "$(last 'u?' --repaint shift --state "$EXAMPLE")" 'moves: u depth: 2 hint: * '
    same "$(last 'u*W' --repaint shift --state "$EXAMPLE" | cut -d ' ' -f 3-)" 'moves: u*W depth: 0, solved '
    [[ $(last s --puzzle quadrants) != *solved* ]]
    [[ ! -e pyramid.db ]]
}
