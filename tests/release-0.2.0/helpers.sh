# What record.sh and the tests share. PINNED is this folder.

pinned_runs() {
    grep -v '^#' "$PINNED/runs.tsv"
}

# Leaves out of an example's output what is not promised: times, forecasts, sizes on disk, and the
# tests that a seed gives.
lasting_lines() {
    grep -vE -e '[0-9] (s|minutes|[KMG]iB)\>|^(needs|expect|checkpoint) |"seconds"' \
        -e ' AC +[0-9]|^no failure in|^  (input|answer) |defeat'
}
