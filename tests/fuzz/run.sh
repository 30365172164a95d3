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
{ "${small[@]}" tws && printf 'MoveSequence S T,R2\nMoveAlias T U\nMove x\ncorner\n2 1 3 4 5 6 7 8\nEnd\n'; } | fuzz tws p
"${small[@]}" kpuzzle | sed '$s/}$/, "derivedMoves": {"S": "[U: R2] . \\u00e9"}}/; s/"orientation":/"orientationMod": [0,0,0,0,0,0,1,3], &/' | fuzz kpuzzle p
pyramid-group --puzzle lx:4 --gap 2>/dev/null | fuzz gap p
pyramid-group --puzzle lx:4 --export plain | fuzz plain p
printf 'Scramble a\nedge\n2 1 3 4 5 6\n1 0 0 0 0 0\nEnd\nScrambleAlg b\nU l2\nEnd\n' | fuzz scramble s
echo 'tip 1 2 3 4 / 0 1 0 0; centre 1 2 3 4; edge 2 1 3 4 5 6' | fuzz pieces s
echo "dcccaaddccbbcbbaaddbbabaacbaaccbdddd [$(seq -s , 36)]" | fuzz instance i
echo "[xu*, (vW)3']2 [x: u]" | fuzz sequence q
echo '(1,2,3)(4 5)' | fuzz repaint r
printf 'sep=;\nid;"re-paint"\n1;(1;3);"a ""b"""\n' | fuzz sheet v
