# Writes the view `questions` from the files of sql/queries/. The comments at the top of a file are
# its question, and the rest is its SQL, without the shell's dot-commands.

function quoted(text) {
    gsub(/'/, "''", text)
    return "'" text "'"
}

function end_file() {
    if (name != "")
        printf "%s\n(%s, %s, %s)", written++ ? "," : "", quoted(name), quoted(question), quoted(sql)
    question = sql = ""
}

BEGIN { printf "CREATE VIEW questions (name, question, sql) /* of pyramid */ AS VALUES" }
FNR == 1 { end_file(); name = FILENAME; sub(/.*\//, "", name); sub(/\.sql$/, "", name) }
/^\./ { next }
/^-- / && sql == "" { question = question (question != "" ? " " : "") substr($0, 4); next }
{ sql = sql (sql != "" ? "\n" : "") $0 }
END { end_file(); print ";" }
