# What record.sh and the tests share. RELEASE is this folder.

# Copies the release's database and the files that the commands name to the current folder.
unpack_release() {
    gzip -dc "$RELEASE/format-1.db.gz" >pyramid.db
    cp -R "$RELEASE/puzzles" "$RELEASE/commands.txt" .
}

release_runs() {
    grep -v '^#' "$RELEASE/runs.tsv"
}

# A line for each value in a file of JSON, which may be one object a line. Values that depend on the
# machine, the version or the wording of a message show their type alone.
flatten_json() { # file
    sqlite3 :memory: "
        WITH file AS (SELECT rtrim(CAST(readfile('$1') AS TEXT), char(10)) AS text),
             whole AS (SELECT iif(json_valid(text), text,
                                  '[' || replace(text, char(10), ',') || ']') AS text FROM file)
        SELECT replace(fullkey, '\"', ''), type,
               iif(key IN ('kernel', 'threads', 'seconds', 'bytes', 'memory_bytes', 'reason',
                           'estimated_classes', 'low_classes', 'high_classes', 'method',
                           'estimated_fraction', 'low_fraction', 'high_fraction'), '', quote(atom))
        FROM whole, json_tree(whole.text)"
}

# Prints each command's exit status and output, with the command's number before every line.
transcribe() {
    local number=0 command status
    while read -r command; do
        number=$((number + 1))
        status=0
        mkdir "command-$number"
        (cd "command-$number" && unpack_release && bash -c "$command") </dev/null >output 2>errors ||
            status=$?
        echo "$number: $command: exit $status"
        if [[ $command == *json* ]]; then
            flatten_json output | sed "s/^/$number json: /"
        else
            sed "s/^/$number text: /" output
        fi
        rm -r "command-$number"
    done < <(grep -v '^#' "$RELEASE/commands.txt")
}
