# The exact counts against GAP, on seeded re-paints. Needs gap on PATH (Debian: gap-core).

# Products of swaps within and between tips, centres and edges, and of tip-and-centre pairs.
structured_repaints() { # how many
    awk -v count="$1" '
        function draw(bound) { state = state * 48271 % 2147483647; return state % bound }
        function swap(a, b) { if (a != b) printf "(%d,%d)", a, b }
        BEGIN {
            split("1 5 6 7 11 21 22 26 27 28 32 36 2 4 16 8 10 13 23 25 19 29 31 34 " \
                  "3 9 12 14 15 17 18 20 24 30 33 35", at)
            for (state = 1; count-- > 0; print "()") {
                style = draw(5)
                for (times = 2 ^ draw(4); times-- > 0;) {
                    a = 1 + draw(12); b = 1 + draw(12); kind = 12 * draw(3)
                    if (style == 0) swap(at[kind + a], at[12 * draw(3) + b])
                    if (style == 1) swap(at[kind + a], at[kind + b])
                    if (style == 2 || style == 3) { swap(at[a], at[b]); swap(at[12 + a], at[12 + b]) }
                    if (style == 3) swap(at[a], at[12 + a])
                    if (style == 4) swap(at[24 + a], at[24 + b])
                }
            }
        }'
}

test_counts_agree_with_gap() {
    command -v gap >/dev/null || skip 'gap is not installed'
    local repaint
    for repaint in $(structured_repaints 300); do
        enumerate --repaint "$repaint" --max-depth 0 --no-table
    done
    (($(sql 'SELECT count(*) FROM runs') >= 200))
    {
        echo 'SetPrintFormattingStatus("*stdout*", false);
              faces := [[1,2,3,4,5,12,13,14,21], [6,15,16,17,22,23,24,25,26], [7,8,9,10,11,18,19,20,27], [28..36]];;
              turns := ['
        sql 'SELECT definition FROM run LIMIT 1' | sed -n 's/^[xuvw] \(.*\)/PermList([\1]),/p' | tr ' ' ,
        echo '];;
              report := function(list) local g, s, f;
                  g := Group(Concatenation(turns, [PermList(list)]));
                  s := g;
                  for f in faces do s := Stabilizer(s, f, OnSets); od;
                  Print(Size(g), "|", Size(g) / Size(s), "\n");
              end;;'
        sql "SELECT 'report([' || replace(repaint, ' ', ',') || ']);' FROM runs ORDER BY run"
    } >counts.g
    gap -q --quitonbreak <counts.g >expected
    sql 'SELECT group_order_exact, reachable_exact FROM runs ORDER BY run' | cmp - expected
}
