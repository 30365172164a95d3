# Seeded programs in the small language of permutations, against GAP's own reading of them.

# Writes 1.g, 2.g ... Each ends up with a group G, among statements that do not feed it. Its points
# are few, so that its order depends on every detail.
write_programs() { # how many
    awk -v count="$1" '
        function draw(bound) { state = state * 48271 % 2147483647; return state % bound }
        function shuffle(  i, j, t) {
            for (i = 1; i <= degree; i++) at[i] = i
            for (i = degree; i > 1; i--) { j = 1 + draw(i); t = at[i]; at[i] = at[j]; at[j] = t }
        }
        function points(first, last,  text, i) {
            for (i = first; i <= last; i++) text = text (i > first ? "," : "") at[i]
            return text
        }
        function literal(  cut) {
            shuffle()
            cut = 2 + draw(3)
            if (draw(4) == 0) return "PermList([" points(1, degree) "])"
            return "(" points(1, cut) ")" (draw(2) ? "(" points(cut + 1, cut + 2) ")" : "")
        }
        function operand(depth,  kind) {
            kind = draw(depth > 0 ? 8 : 4)
            if (kind == 0 || (names == 0 && kind < 4)) return literal()
            if (kind == 1 && has_list) return "l[1]"
            if (kind < 4) return "p" draw(names)
            if (kind == 4) return "Comm(" product(depth - 1) ", " product(depth - 1) ")"
            if (kind == 5) return "Inverse(" product(depth - 1) ")"
            return "(" product(depth - 1) ")"
        }
        function power(depth,  kind) {
            kind = draw(5)
            return operand(depth) (kind == 0 ? "^" (draw(9) - 4) : kind == 1 ? "^" operand(depth) : "")
        }
        function product(depth,  text) {
            for (text = power(depth); draw(3) == 0;) text = text (draw(3) ? " * " : "/") power(depth)
            return text
        }
        function statement(  kind, value) {
            kind = draw(10)
            value = product(2)
            if (kind < 4) return "p" (draw(3) || names == 0 ? names++ : draw(names)) " := " value ";"
            if (kind < 6 && !has_list++) return "l := [" value "];; m := l;"
            if (kind == 4) return (draw(2) ? "Add(m, " value ");" : "m[1] := " value ";")
            if (kind == 5) return "l := Concatenation([" value "], m);"
            if (kind == 6) return "s := \"Group(" value "); # (1,2)\";"
            if (kind == 7) return "# G := Group(" value ");"
            if (kind == 8) return "n := Order(" value ") * 2;"
            return "f := function(p0) local p1; p1 := p0; return p1; end;; n := f(" value ");"
        }
        function group() {
            if (has_list && draw(2)) return "G := Group(l);"
            return "G := Group(" (draw(2) ? product(1) : "[" product(1) ", " product(0) "]") ");"
        }
        function put(line,  cut) {
            while (line !~ /^#/ && length(line) > (cut = 20 + draw(100))) {
                print substr(line, 1, cut) "\\" >file
                line = substr(line, cut + 1)
            }
            print line >file
        }
        BEGIN {
            for (state = 17; count > 0; close(file)) {
                file = count-- ".g"
                degree = 6 + draw(7); names = has_list = 0
                for (left = 2 + draw(8); left > 0; left--) put(statement())
                put(group())
                for (left = draw(3); left > 0; left--) put(statement())
            }
        }'
}

test_programs_have_the_order_and_the_generators_that_gap_finds() {
    command -v gap >/dev/null || skip 'gap is not installed'
    local number
    write_programs 400
    echo 'SetPrintFormattingStatus("*stdout*", false);' >all.txt
    for number in {1..400}; do
        pyramid-group --puzzle $number.g --metric forward --gap >$number.ours 2>err
        echo "Read(\"$number.g\"); theirs := G;; Read(\"$number.ours\");
              Print(Size(theirs), \" \", Set(GeneratorsOfGroup(G)) = Set(GeneratorsOfGroup(theirs)), \"\\n\");" >>all.txt
        echo "$(pyramid-group --puzzle $number.g --json | json .order) true" >>ours
    done
    (($(sort -u ours | wc -l) > 30))
    gap -q --quitonbreak <all.txt | diff - ours
}
