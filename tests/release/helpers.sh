# What record.sh and the tests share. RELEASE is this folder.

# Copies the release's database and its puzzle files to the current folder.
unpack_release() {
    gzip -dc "$RELEASE/format-1.db.gz" >pyramid.db
    cp -R "$RELEASE/puzzles" .
}

release_runs() {
    grep -v '^#' "$RELEASE/runs.tsv"
}
