# Positions too deep for every day. These need 4 GB of memory.

test_orbits_and_states_agree_to_19_moves() {
    DEEPEST=19 "$BUILD/tests/unit/orbits" >out 2>err || fail "$(cat out err)"
}

# Version 0.1.0 gives these answers. The last has 8 turns in a row, and a search that allows too few
# between its two sides takes it for 22 moves.
test_random_colourings_of_scatter() {
    printf '%s\n' ccdcbbaccabdaddadabccabdbdbdbaacbadc bbcadacdcbcdaaddcbdabbccdcdbabacadba \
        acdccdcbbcbabddacdabbaabdadadcccbdba cabdabdcaccdbdabdbadccbabcadcdabbadc >batch
    pyramid-solve --repaint scatter --batch batch --memory 4G --quiet >answers
    printf '%s\n' 'VuwvWvX*UXuwVxu**WVXW*' 'XWxUxU*vXVw*UWVuWv*Ux' 'xu*XVX*vwu**u*vuWU*vW**' \
        'xwUWv*U*uXwUvuWu**Wx*' | cmp - answers
}

test_the_reference_positions_of_two_swaps() {
    local repaint
    for repaint in '(1,3)' '(1,4)'; do
        grep -F "$repaint" "$ROOT/tests/data/swap-depths.tsv" >rows
        cut -f 2 rows | pyramid-solve --repaint $repaint --batch --depth --memory 4G --quiet | cmp - <(cut -f 3 rows)
    done
}

# Stages solve the second of these in about 60 moves, which a beam more than halves.
test_a_fast_batch_of_a_swap_has_no_long_solution() {
    pyramid-group --repaint '(1,16)' --random 3 | pyramid-solve --repaint '(1,16)' --batch --fast --memory 8G >answers 2>err
    same "$(matches -c '^.\{1,30\}$' answers)" 3
}
