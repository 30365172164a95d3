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
