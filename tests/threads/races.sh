# Each parallel path, for a build with ThreadSanitizer. A race ends the tool with status 66.
export TSAN_OPTIONS=halt_on_error=1

# The sanitizer's fixed layout can clash with a randomised address space.
tool() {
    setarch "$(uname -m)" -R true 2>/dev/null && set -- setarch "$(uname -m)" -R "$@"
    "$@" --quiet --threads 3 >out
}

test_the_sparse_engine_and_the_solver_have_no_races() {
    tool pyramid-enumerate --repaint shift --max-depth 7 --hardest 50 --memory 60M
    tool pyramid-enumerate --repaint scatter --max-depth 7 --no-table --memory 16M
    same "$(layers shift) $(layers scatter)" "$(reference_layers shift any 7) $(reference_layers scatter any 7)"
    tool pyramid-solve --repaint reverse --scramble 'xu*vw*xU*vW*ux' --count
    tool pyramid-solve --repaint reverse --scramble 'xu*vw*xU*vW*' --count --memory 12M --verbose 2>err
    grep -q 'meeting in the middle' err
}

test_a_reduced_search_has_no_races() {
    tool pyramid-enumerate --puzzle 3x3x3 --max-depth 6 --hardest 20
    same "$(up_to_symmetry 3x3x3)" "$(reference_up_to_symmetry '--puzzle 3x3x3' 6)"
    tool pyramid-solve --puzzle 3x3x3 --scramble "R U F' D2 L B' U2 R' F D L2" --count
}

test_the_dense_engine_and_the_audit_have_no_races() {
    tool pyramid-enumerate --repaint edge-flip --engine dense --hardest 20
    tool pyramid-enumerate --repaint edge-swap --engine dense --hardest 20 --memory 16500K
    tool pyramid-enumerate --puzzle quadrants --engine dense
    tool pyramid-enumerate --repaint tip-twist --no-table --hardest 5 --memory 22M --checkpoint-every 0.5
    same "$(layers tip-twist)" "$(reference_layers tip-twist any)"
    same "$(layers edge-flip) $(layers edge-swap)" "$(reference_layers edge-flip any) $(reference_layers edge-swap any)"
    tool pyramid-enumerate --puzzle pancake:7 --engine dense --name pancakes
    tool pyramid-db verify pancakes --all
    tool pyramid-db verify edge-flip
}

test_meeting_on_orbits_has_no_races() {
    tool pyramid-solve --repaint scatter --scramble "(xU*vW*Xu*wv*Ux*Vw)'" --count --verbose 2>err
    grep -q 'on turn orbits' err
}

test_the_guided_search_has_no_races() {
    tool pyramid-solve --puzzle 3x3x3 --scramble "R2 L2 U2 D2 F2 B2 U R F D' L B" --count --verbose 2>err
    grep -q 'guided by' err
    tool pyramid-solve --repaint '(1,7)' --state dccacbabdabcdcadbdbbdccddbdcaacabbaa --count --verbose 2>err
    grep -q 'guided by' err
}
