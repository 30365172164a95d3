#!/usr/bin/env bash
# record.sh TREE: writes this folder's files from the source of commit 80e3cba, built in TREE.
# They hold that release's promises, so no later version may write them.
set -eu -o pipefail
PINNED=$(cd "$(dirname "$0")" && pwd)
TREE=$(cd "$1" && pwd)
PATH=$TREE/build/bin:$PATH
. "$PINNED/helpers.sh"
. "$PINNED/../support/examples.sh"
[[ $(pyramid-db --version) == 'pyramid-db 0.2.0' ]]
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# ---- The database: every encoding, every kind of rule, and every kind of finding ----

cp -R "$TREE/tests/release/puzzles" .
while IFS=$'\t' read -r name depth options; do
    eval "options=($options)"
    pyramid-enumerate "${options[@]}" --name "$name" --max-depth "$depth" --hardest 4 --samples 2
    pyramid-enumerate "${options[@]}" --name "$name" --max-depth $((depth + 2)) --db deeper.db
done < <(pinned_runs)
pyramid-enumerate --run keys --max-depth 1 --name alias
pyramid-solve --db pyramid.db --run keys --scramble xuvwx --count
pyramid-db solve no-table --limit 2
pyramid-db solve no-table --limit 3 --any
pyramid-db estimate halves --samples 20
pyramid-db hunt halves --samples 10
pyramid-db hunt reduced --max-depth 9
pyramid-db hunt related --max-depth 9
pyramid-macro find --puzzle quadrants --effect swap --limit 3
pyramid-judge worst --max-depth 2 --random 5 --steps 2
pyramid-survey --family random:2 --seed 8 --max-depth 1
gzip -9nc pyramid.db >"$PINNED/format-6.db.gz"

sqlite3 -tabs deeper.db "SELECT run, group_concat(classes, ' ') FROM depth_distribution GROUP BY run" \
    >"$PINNED/deeper.tsv"
sqlite3 -tabs pyramid.db "SELECT view.name, group_concat(field.name, ', ')
    FROM sqlite_schema AS view, pragma_table_info(view.name) AS field
    WHERE view.type = 'view' GROUP BY view.name" >"$PINNED/views.tsv"

# ---- The examples of the manual, and what they print ----

# That manual had a few more pages than today's, which examples_of names.
mkdir -p "$PINNED/examples" manual
cp -R "$TREE/README.md" "$TREE/docs" manual
cat "$TREE/docs/orbits.md" >>manual/docs/solve.md
cat "$TREE"/docs/{goals,gap}.md >>manual/docs/files.md
cp "$TREE/docs/example.c" "$PINNED"
for group in "${EXAMPLE_GROUPS[@]}"; do
    examples_of "$group" manual >"$PINNED/examples/$group.sh"
    (cd "$(mktemp -d -p .)" && run_examples "$PINNED/examples/$group.sh") |
        lasting_lines >"$PINNED/examples/$group.out"
done
