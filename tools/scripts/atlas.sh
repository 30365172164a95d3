#!/bin/sh
# atlas.sh BIN [full]: enumerates a fixed list into ./pyramid.db, prints its depth tables and writes
# reports/. With `full`, adds the long work to a copy, ./pyramid-full.db, and writes reports/full/.
set -eu
PATH=$1:$PATH
export PYRAMID_DB=pyramid.db

enumerate() {
    echo "pyramid-enumerate $*" >&2
    pyramid-enumerate --quiet "$@"
    echo
}

usual() {
    for name in identity whole-turn mirror edge-flip edge-swap stack-exchange stack-swap \
        edge-shuffle tip-twist twist-and-flip stack-cross; do
        enumerate --repaint $name
    done
    enumerate --repaint tip-swap --no-table
    enumerate --repaint shift --max-depth 9
    for name in tip-exchange tip-cross tip-edge orbit-shuffle reverse scatter; do
        enumerate --repaint $name --max-depth 9 --no-table
    done
    for metric in quarter forward half; do
        enumerate --puzzle quadrants --metric $metric
    done
    pyramid-macro find --puzzle quadrants --quiet --limit 1000 >/dev/null
    pyramid-macro find --quiet --limit 1000 >/dev/null
    pyramid-survey --family swaps --max-depth 8
    pyramid-report --out reports
}

full() {
    [ -e pyramid-full.db ] || sqlite3 pyramid.db '.backup pyramid-full.db'
    export PYRAMID_DB=pyramid-full.db
    enumerate --repaint tip-exchange --no-table
    pyramid-survey --family swaps --max-depth 9
    pyramid-survey --family 3-cycles --max-depth 7
    pyramid-survey --family symmetries --max-depth 11
    pyramid-report --out reports/full --title 'Pyramid atlas, in full'
}

"${2:-usual}"
