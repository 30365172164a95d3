#!/usr/bin/env bash
# run.sh BUILD SECONDS: fuzzes each parser for that long, from one seed of its own.
# Findings are left in BUILD/fuzz/.
set -eu
BUILD=$(cd "$1" && pwd)
PATH=$BUILD/bin:$PATH

fuzz() { # name first-byte, with the seed on standard input
    local corpus=$BUILD/fuzz/corpus/$1
    mkdir -p "$corpus"
    { printf %s "$2" && cat; } >"$corpus/seed"
    echo "$1"
    "$BUILD/fuzz/tests/fuzz/parsers" -max_total_time="$seconds" -max_len=2000 -timeout=20 \
        -artifact_prefix="$BUILD/fuzz/" "$corpus" >"$corpus.log" 2>&1 || { tail -n 40 "$corpus.log" && exit 1; }
    tail -n 1 "$corpus.log"
}

seconds=$2
small=(pyramid-group --puzzle 2x2x2 --moves U,R --export)
{ "${small[@]}" tws && printf 'MoveSequence S T,R2\nMoveAlias T U\nIgnore\nEnd\nMoveAlias [U,R2] U\nMove x\ncorner\n2 1 3 4 5 6 7 8\nEnd\n'; } | fuzz tws p
"${small[@]}" kpuzzle | sed '$s/}$/, "derivedMoves": {"S": "[U: R2] . \\u00e9"}}/; s/"orientation":/"orientationMod": [0,0,0,0,0,0,1,3], &/' | fuzz kpuzzle p
pyramid-group --puzzle lx:4 --gap 2>/dev/null | fuzz gap p
fuzz program p <<'END'
a := (1,2,3)(4,5);; n := 2^3 mod 5 - 1; l := [a, PermList(Concatenation([2..4], [1])), Comm(a, (1,n))^-1];
f := function(x) local y; y := x; Add(m, y); end; m := []; l[2] := Inverse(a)/l[1]^(1,4\
); for g in l do Print("#", 'c', f(g)); od; Append(l, [a*a]); H := Group(l); G := Group(H.1, ());
ip := [[1,2]]; r := rec(a := x -> x); Read("f"); quit;
END
printf 'gap> a := (1,2);\n(1,2)\ngap> b := [(2,3),\n> (3,4)];\n' | fuzz scanned p
{ echo 'Name ring' && pyramid-group --puzzle lx:4 --export plain; } | fuzz plain p
printf 'QTM\nSlack 0\nMaxDepth 3\nScramble a\nedge\n2 1 3 4 5 6\n1 0 0 0 0 0\nEnd\nScrambleAlg b\nU l2\nEnd\n' | fuzz scramble s
echo 'tip 1 2 3 4 / 0 1 0 0; centre 1 2 3 4; edge 2 1 3 4 5 6' | fuzz pieces s
echo "dcccaaddccbbcbbaaddbbabaacbaaccbdddd [$(seq -s , 36)]" | fuzz instance i
echo "[xu*, (vW)3']2 [x: u]" | fuzz sequence q
printf '%s\n' 'edge' '1 1 2 2 3 4 5 5 / ? ? 1 2 0%3 0 ? ?' "U L,(R x U x')2,[M: U],R2" 'corner 2 1 1 2 3 4 5 5; edge 1' | fuzz rules g
echo "x U (r2 M')3 [Rw, S] y'" | fuzz cube c
echo '(1,2,3)(4 5)' | fuzz repaint r
printf 'sep=;\nid;"re-paint"\n1;(1;3);"a ""b"""\n# it"s\n#N/A;(1 2)\n#2;"x\ny"\n' | fuzz sheet v
