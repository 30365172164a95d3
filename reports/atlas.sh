#!/bin/sh
# atlas.sh BIN DATABASE PAGE: enumerates a fixed list of re-paints, and writes their tables to PAGE.
set -eu
bin=$1 database=$2 page=$3
listed=''

enumerate() { # depth option re-paint...
    depth=$1 option=$2
    shift 2
    for name in "$@"; do
        echo "== $name"
        "$bin/pyramid-enumerate" --db "$database" --repaint "$name" --name "$name" --quiet \
            ${depth:+--max-depth "$depth"} $option
        echo
        listed="$listed INSERT INTO atlas (run, last_depth) VALUES ('$name', ${depth:-NULL});"
    done
}

enumerate '' '' identity whole-turn mirror edge-flip edge-swap stack-exchange stack-swap \
    edge-shuffle tip-twist twist-and-flip stack-cross
enumerate '' --no-table tip-swap
enumerate 9 --no-table tip-exchange tip-cross tip-edge orbit-shuffle reverse
enumerate 9 '' shift
enumerate 9 --no-table scatter

{
    echo "CREATE TEMP TABLE atlas (place INTEGER PRIMARY KEY, run, last_depth); $listed"
    cat "$(dirname "$0")/atlas.sql"
} | sqlite3 -bail -init /dev/null -cmd '.timeout 60000' "$database" >"$page.new"
mv "$page.new" "$page"
echo "The tables are in $page, and the runs in $database."
