# pyramid-draw.

labels() { # the labels of the stickers, in an SVG on standard input
    sed -n 's/^<polygon.*>\([^<]*\)<\/text>$/\1/p' | tr -d '\n'
}

test_the_net_has_its_borders_and_letters_as_the_manual_shows() {
    pyramid-draw --state "$EXAMPLE" >net
    cat >expected <<'END'
         X           U           V
 d   c   c   c   a / a \ d   d   c   c   b
     b   c   b / b   a   a \ d   d   b
         b / a   b   a   a   c \ b
            -------------------
             a   a   c   c   b
                 d   d   d
                     d
                     W
END
    diff expected net
    pyramid-play --state "$EXAMPLE" </dev/null | sed -n 4,12p | diff expected -
    echo "$EXAMPLE" | pyramid-draw - | diff expected -
}

test_with_no_position_the_repaint_is_drawn() {
    same "$(pyramid-draw --repaint '(2,5,8)' | sed -n 2p)" '  1  [ 8]   3    4  [ 2]/  6 \  7  [ 5]   9   10   11'
    same "$(pyramid-draw --repaint '(2,5,8)' --format svg | labels)" 825
    same "$(pyramid-draw --repaint shift --format svg | labels)" "${SHIFT// /}"
    same "$(pyramid-draw --format svg | labels)" "$(seq -s '' 36)"
    same "$(pyramid-draw --puzzle quadrants --format svg | labels)" 123456789
}

test_a_solution_is_drawn_step_by_step() {
    local moves expected=''
    printf '%s\n%s\n' "$EXAMPLE" "$SHIFT" >instance
    for moves in '' u 'u*' 'u*W'; do
        echo "$moves" >answer
        expected+=$(play_out instance answer)
    done
    pyramid-draw instance --solution --format svg >solution.svg
    same "$(labels <solution.svg)" "$expected"
    grep -q '>3 moves from solved<' solution.svg
    grep -q '>after move 2: \*<' solution.svg
    same "$(pyramid-draw instance --steps 'u*W' --format svg | labels)" "$expected"
    pyramid-draw instance --solution --json >steps.json
    same "$(json '.steps[3].move' <steps.json) $(json '.steps[3].state' <steps.json) $(json .shortest <steps.json)" "W $SOLVED 1"
    same "$(pyramid-draw --puzzle quadrants --scramble a --steps d --json | json '.steps[1].state')" "$(quadrant_board ad)"
    same "$(pyramid-draw --puzzle quadrants --metric half --scramble aa --solution | grep move)" \
        $'1 move from solved\nafter move 1: a2'
}

test_a_quick_solution_says_that_it_is_not_proven_shortest() {
    pyramid-group --puzzle quadrants:4x4 --random 1 >position
    pyramid-draw --puzzle quadrants:4x4 position --solution --fast --format svg >out 2>err
    grep -q 'moves, not proven shortest<' out
    grep -q 'not proven shortest' err
}

test_a_pdf_has_every_step_and_keeps_brackets_as_text() {
    command -v pdftotext >/dev/null || skip 'pdftotext is not installed'
    pyramid-draw --moves '(xu),v' --scramble UX --solution --format pdf >solution.pdf
    pdftotext solution.pdf text 2>err
    same "$(cat err)" ''
    grep -qF 'after move 1: (xu)' text
}

test_what_cannot_be_drawn_is_refused() {
    same "$(pyramid-draw --puzzle pancake:4 --scramble R3)" 3214
    refuses 2 'have pictures' pyramid-draw --puzzle pancake:4 --format svg
    refuses 2 'text, svg or pdf' pyramid-draw --format png
    refuses 2 'needs a position' pyramid-draw --solution
    refuses 2 'only with --solution' pyramid-draw --fast
    refuses 2 'only one of' pyramid-draw --scramble x --solution --steps x
    refuses 2 'at most 1000 moves' pyramid-draw --steps '(xu)501'
    refuses 2 --steps pyramid-draw --steps q
    refuses 2 --state pyramid-draw --state abc
    refuses 1 unsolvable pyramid-draw --state "$(swap_stickers "$SOLVED" 3 9)" --solution
    [[ ! -s out && ! -e pyramid.db ]]
    refuses 4 'cannot write the output' bash -c 'pyramid-draw >/dev/full'
}
