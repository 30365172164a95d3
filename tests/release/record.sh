#!/usr/bin/env bash
# record.sh BIN: writes this folder's database and expected values with the tools of commit 2717140,
# built in BIN. The files hold that release's promises, so no later version may write them.
set -euf -o pipefail
RELEASE=$(cd "$(dirname "$0")" && pwd)
PATH=$(cd "$1" && pwd):$PATH
. "$RELEASE/helpers.sh"
[[ $(pyramid-db --version) == 'pyramid-db 0.1.0' ]]
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -R "$RELEASE/puzzles" .

while IFS=$'\t' read -r name depth options; do
    pyramid-enumerate $options --name "$name" --max-depth "$depth" --hardest 4 --samples 2
    pyramid-enumerate $options --name "$name" --max-depth $((depth + 2)) --db deeper.db
done < <(release_runs)
pyramid-enumerate --run keys --max-depth 1 --name alias
pyramid-solve --db pyramid.db --run keys --scramble xuvwx --count
pyramid-db estimate halves --samples 20
pyramid-macro find --puzzle quadrants --effect swap --limit 3
pyramid-judge worst --max-depth 2 --random 5 --steps 2
pyramid-survey --family random:2 --seed 8 --max-depth 1
gzip -9nc pyramid.db >"$RELEASE/format-1.db.gz"

sqlite3 -tabs deeper.db "SELECT run, group_concat(classes, ' ') FROM depth_distribution GROUP BY run" \
    >"$RELEASE/deeper.tsv"
sqlite3 -tabs pyramid.db "SELECT view.name, group_concat(field.name, ', ')
    FROM sqlite_schema AS view, pragma_table_info(view.name) AS field
    WHERE view.type = 'view' GROUP BY view.name" >"$RELEASE/views.tsv"
