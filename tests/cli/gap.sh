# Files for GAP. tests/gap/ holds the reader to GAP itself.
CASES=$ROOT/tests/data/cases
AB='a := (1,2,3,4); b := (1,2);\n'

order_of() { # puzzle
    pyramid-group --puzzle "$1" --json | json .order
}

moves_of() { # puzzle
    pyramid-enumerate --puzzle "$1" --dry-run --json | json .moves
}

# Reads lines of an order and a program, as for printf.
check_orders() {
    local order text
    while IFS='|' read -r order text; do
        printf "$text" >p.g
        same "$text $(order_of p.g)" "$text $order"
    done
}

test_files_as_people_write_them() {
    same "$(order_of "$CASES/gap-wrapped-line/p.g")" 51
    same "$(order_of "$CASES/gap-stray-permutations/p.g")" 60
    same "$(order_of "$CASES/gap-twelve-generators/p.g")" 10461394944000
    same "$(order_of "$CASES/gap-expression/p.g")" 120
    same "$(order_of "$CASES/gap-permlist/p.g")" 60
    same "$(order_of "$CASES/size-limit/p.g")" 720
}

test_expressions_are_evaluated() {
    check_orders <<END
3|${AB}G := Group(a/b);
3|${AB}c := Comm(a,b); G := Group(c);
4|${AB}gens := [a]; G := Group(gens);
8|${AB}G := GroupWithGenerators([a, a^2*b^(a^-1)*b*b^(a^3)*a^-2]);
2|${AB}G := Group([a^(1+1)], ());
2|${AB}a := a^2; G := Group(a); a := b*a;
6|n := 3; G := Group((1,n), PermList(Concatenation([2..n], [1])));
4|${AB}l := [b, a]; G := Group(l[2]);
2|${AB}G := Group(Inverse(a)^2, (1^a, 4)^0);
24|${AB}l := [a]; m := l; Add(m, b); G := Group(l);
4|${AB}l := [a]; G := Group(l); Append(l, [b]);
2|${AB}l := [a]; l[1] := b; G := Group(l);
3|${AB}Print(Size(Group(a*b)), Size(Group(a*b)));
END
}

test_a_product_is_its_left_factor_and_then_its_right() {
    printf "${AB}c := a*b; d := a^b; e := Comm(a, b); f := PermList([2,3,1]); G := Group(a, b);" >p.g
    local name cycles=''
    for name in c d e f; do
        cycles+=$(pyramid-macro show --puzzle p.g $name --max-depth 0 --json | json .cycles)
    done
    same "$cycles" '(2,3,4)(1,3,4,2)(1,2,3)(1,2,3)'
}

test_what_does_not_feed_the_group_is_passed_over() {
    check_orders <<END
4|LoadPackage("x");\n${AB}s := "Group(b); # \\\\" (1,9)"; c := '"'; G := Group(a);
4|${AB}G := Group(a); H := Stabilizer(G, 1); S := SymmetricGroup(9); Print(IsSubgroup(G, Group(b)));
4|${AB}l := [a]; Print(List(l, Order)); o := []; for g in l do Add(o, Order(g)); od; G := Group(l);
4|${AB}f := function(b) local a; a := b; return Group(a); end; c := f(b); G := Group(a);
4|${AB}r := rec(a := b); G := Group(a);
4|${AB}G := Group(a);\nquit;\nH := Group(b);
4|${AB}# a comment is not wrapped \\\\\nG := Gro\\\\\nup(a);
24|gap> a := (1,2,3,4);\n(1,2,3,4)\ngap> G := Group(a,\n> (1,2));\nGroup([ (1,2,3,4), (1,2) ])\ngap> Size(G);\n24
4|${AB}G := Group(a);\ngap> Size(G);\n4
24|a := (1,2,3,4)\nb := (3)(1 2)\nG := Group(a, b)
END
}

test_what_the_group_needs_and_is_not_evaluated_is_refused() {
    local text cause
    while IFS='|' read -r text cause; do
        printf "$text" >p.g
        refuses 2 "p.g, line $cause" pyramid-group --puzzle p.g
    done <<END
${AB}c := Random([a, b]);\nd := c^2;\nG := Group(a, d);|2: c cannot be evaluated: Random is not supported
${AB}G := Group(a, c);|2: G cannot be evaluated: c has no value
${AB}G := Group(a^b^a);|2: G cannot be evaluated: '^' does not associate
${AB}G := Group([a]*b);|2: G cannot be evaluated: '*' needs a permutation
G := Group((1,2)(2,3));|1: G cannot be evaluated: 2 appears twice
G := Group(PermList([1,1]));|1: G cannot be evaluated: PermList needs each
G := Group((1,16385));|1: G cannot be evaluated: points run from 1 to the limit of 16384
${AB}G := Group(a, b;|2: this is not GAP's language: '(' is not closed
${AB}if true then a := b; fi;\nG := Group(a);|2: a cannot be evaluated: a is set by code that is not run
${AB}for a in [b] do od;\nG := Group(a);|2: a cannot be evaluated
${AB}Unbind(a);\nG := Group(a);|2: a cannot be evaluated
${AB}l := [a];\nfor i in [1] do Add(l, b); od;\nG := Group(l);|3: l cannot be evaluated: Add may change a list
${AB}l := [a];\nl[Length(l)] := b;\nG := Group(l);|3: l cannot be evaluated
${AB}l := [a];\nfor m in [l] do m[1] := b; od;\nG := Group(l);|3: G cannot be evaluated
${AB}l := [a]; r := rec(m := l);\nAdd(r.m, b);\nG := Group(l);|3: G cannot be evaluated
${AB}l := [a]; m := [l];\nRemove(m[1]);\nG := Group(l);|3: G cannot be evaluated
${AB}l := [a]; f := function(m) Add(m, b); end;\nf(l);\nG := Group(l);|2: G cannot be evaluated
${AB}l := [a]; m := [];\nPerform([l], m -> Add(m, b));\nG := Group(l);|3: G cannot be evaluated
${AB}f := function() a := b; end; g := x -> f();\ng(1);\nG := Group(a);|2: a cannot be evaluated
${AB}Read("more.g");\nG := Group(a);|2: G cannot be evaluated: Read may change any variable
${AB}Comm := function(x, y) return x; end;\nG := Group(Comm(a, b));|3: G cannot be evaluated: Comm is not
${AB}if true then G := Group(a); fi;|2: the group cannot be evaluated: Group is in code that is not run
${AB}ip := Orbits(Group(a));\nG := Group(a);|2: ip cannot be evaluated: Orbits is not supported
END
}

test_one_of_several_groups_is_chosen_by_name_or_line() {
    printf "${AB}G := Group(a);\nH := Group(b);\nK := Subgroup(G, [a^2, b^0]);\nG := Group(a, b);" >p.g
    refuses 2 'several groups: G (line 2), H (line 3), G (line 5); choose one' pyramid-group --puzzle p.g
    grep -qF -- '--puzzle p.g:G' err
    same "$(order_of p.g:G) $(order_of p.g:H) $(order_of p.g:2) $(order_of p.g:K)" '24 2 4 2'
    refuses 2 "'J' is not one of the groups" pyramid-group --puzzle p.g:J
    refuses 2 'needs a group' pyramid-group --puzzle p.g:a
    enumerate --puzzle p.g:2
    rm p.g
    same "$(pyramid-solve --run p.g:2 --scramble a3 --stored-only)" a
    printf "${AB}G := Group(a);\nG := ClosureGroup(G, b);" >p.g
    refuses 2 'several groups' pyramid-group --puzzle p.g
    refuses 2 'ClosureGroup is not supported' pyramid-group --puzzle p.g:G
    refuses 2 'not a file for GAP' pyramid-group --puzzle "$CASES/omit-set/p.tws:G"
}

test_moves_are_named_and_ordered_as_in_the_file() {
    printf "${AB}M_c := a*b; g5 := b; G := Group(M_c, (1,3), a);" >p.g
    same "$(moves_of p.g)" a,c,g10
    same "$(pyramid-solve --puzzle p.g --scramble 'a b')" "c'"
    printf "${AB}l := [a]; a := b; Add(l, a); G := Group(l);" >p.g
    same "$(moves_of p.g)" a,g3
}

test_a_move_whose_name_is_too_long_is_numbered() {
    echo "a$(printf 'é%.0s' {1..60}) := (1,2);" >p.g
    same "$(moves_of p.g)" g1
}

test_a_file_with_no_group_has_the_permutations_that_are_written_out() {
    printf '(1,2)\n(2,3)(4,5)\nM_a := (1,2)\n(3,4);\nl := [(5,6), ()];\nip := [[1,2],[3..6]];\n' >p.g
    same "$(moves_of p.g)" g1,g2,a,g4,g5
    same "$(pyramid-group --puzzle p.g --moves a --json | jq -r .reachable)" 1
    same "$(pyramid-group --puzzle p.g --moves g1,g2 --json | jq -r .order)" 12
}

test_a_file_past_a_limit_is_refused() {
    { printf 'G := Group((1,2));\nx := ' && printf '[%.0s' {1..100000}; } >p.g
    refuses 2 'line 2: brackets or blocks nest more than 200 deep' pyramid-group --puzzle p.g
    { printf 'G := Group((1,2)); l := [1];' && printf 'Append(l, l);%.0s' {1..60}; } >p.g
    refuses 2 'the file computes too much' pyramid-group --puzzle p.g
    { printf 'G := Group(' && printf '(%.0s' {1..198} && printf '(1,2)' && printf ')%.0s' {1..199}; } >p.g
    same "$(order_of p.g)" 2
}
