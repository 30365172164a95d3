# Orders, orbits, blocks and solvability against GAP, on seeded re-paints. Needs gap on PATH
# (Debian: gap-core).

test_groups_agree_with_gap() {
    command -v gap >/dev/null || skip 'gap is not installed'
    local repaint state number=0 status
    cat >groups.g <<'END'
SetPrintFormattingStatus("*stdout*", false);
faces := [[1,2,3,4,5,12,13,14,21], [6,15,16,17,22,23,24,25,26], [7,8,9,10,11,18,19,20,27], [28..36]];;
report := function(g, state) local fixing, f, orbits, sets, reaches;
    fixing := [g];
    for f in faces do Add(fixing, Stabilizer(Last(fixing), f, OnSets)); od;
    reaches := function(sets, i) local t;
        if i > 4 then return true; fi;
        t := RepresentativeAction(fixing[i], sets[i], faces[i], OnSets);
        return t <> fail and reaches(OnTuplesSets(sets, t), i + 1);
    end;
    sets := List("abcd", c -> Positions(state, c));
    orbits := Set(Orbits(g, [1..36]), Set);
    Print(Size(g), "|", Size(g) / Size(Last(fixing)), "|");
    for f in orbits do Print(Size(f), ":", Size(Action(g, f)), ":", Size(AllBlocks(Action(g, f))), " "); od;
    Print(ForAny(PermutationsList(sets), s -> reaches(s, 1)), "\n");
end;;
END
    for repaint in $(structured_repaints 400 | awk '!seen[$0]++ && ++n <= 200'); do
        number=$((number + 1))
        state=$(pyramid-group --repaint "$repaint" --random 1 --seed $number)
        state=$(swap_stickers "$state" $((1 + number % 36)) $((1 + number * number % 37 % 36)))
        pyramid-group --repaint "$repaint" --gap 2>/dev/null | sed '/^# These are/,$d' >>groups.g # GAP is slow at some checks
        echo "report(G, \"$state\");" >>groups.g
        pyramid-group --repaint "$repaint" --json >group.json
        status=0
        pyramid-solve --repaint "$repaint" --state "$state" --max-depth 0 >/dev/null 2>&1 || status=$?
        sqlite3 :memory: "SELECT j ->> 'order', j ->> 'reachable', (SELECT group_concat(
                json_array_length(value, '$.stickers') || ':' || (value ->> 'order') || ':' ||
                json_array_length(value, '$.block_systems'), ' ') FROM json_each(j, '$.orbits'))
                || iif($status = 1, ' false', ' true')
            FROM (SELECT CAST(readfile('group.json') AS TEXT) AS j)" >>ours
    done
    same "$number" 200
    (($(grep -c true ours) > 40 && $(grep -c false ours) > 40))
    gap -q --quitonbreak <groups.g | diff - ours
}

test_gap_confirms_the_checks_of_an_export_and_finds_a_wrong_count() {
    command -v gap >/dev/null || skip 'gap is not installed'
    local rules count
    set -f
    enumerate --repaint tip-swap --from "$EXAMPLE" --max-depth 1 --name forward
    for rules in '--run forward' '--puzzle 3x3x3' '--puzzle 2x2x2 --goal rotations' '--goal rotations' \
        '--puzzle pancake:30' '--omit tip --moves x,u' '--repaint (1,3) --goal fixed' \
        "--solved ${SOLVED//d/a}" '--repaint (1,10)'; do
        pyramid-group $rules --gap --quiet >checked.g 2>notes
        same "$rules: $(gap -q --quitonbreak checked.g </dev/null 2>&1 >printed)" "$rules: GAP confirms the counts."
        [[ ! -s printed ]] || same "$(sed 's/\x1b\[[0-9]*m//g' printed)" ''
    done
    for count in 1 2 3; do
        awk -v count=$count '/<>/ && ++seen == count { sub(/<> /, "<> 1") } 1' checked.g >wrong.g
        refuses 1 'GAP disagrees' gap -q --quitonbreak wrong.g </dev/null
    done
}
