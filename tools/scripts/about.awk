# Writes the view `about` from pages of the manual.
#
# A heading begins a topic, or several if it has commas, and its paragraphs are the topic's text. A row
# of a table is a topic too, TOPIC.NAME, for each name in its first cell. A + after a name says that
# the column has a twin, NAME_exact.

function plain(text,    link) {
    while (match(text, /\[[^]]*\]\([^)]*\)/)) {
        link = substr(text, RSTART, RLENGTH)
        text = substr(text, 1, RSTART - 1) substr(link, 2, index(link, "](") - 2) substr(text, RSTART + RLENGTH)
    }
    gsub(/`/, "", text)
    return text
}

function put(topic, text) {
    gsub(/'/, "''", topic)
    gsub(/'/, "''", text)
    printf "%s\n('%s', '%s')", written++ ? "," : "", topic, text
}

function end_topic(    topics, count, t, r) {
    count = split(heading, topics, ", ")
    for (t = 1; t <= count; t++) {
        if (prose != "")
            put(topics[t], plain(prose))
        for (r = 1; r <= rows; r++)
            put(topics[t] "." row_name[r], row_text[r])
    }
    prose = gap = ""
    rows = 0
}

function add_row(name, text) {
    row_name[++rows] = name
    row_text[rows] = text
}

# Cells after the second are given with the headings of their columns.
function read_row(    cells, count, names, text, i) {
    count = split(plain($0), cells, / *\| */)
    text = cells[3]
    for (i = 4; i < count; i++)
        if (cells[i] != "")
            text = text ". " column[i] ": " cells[i]
    count = split(cells[2], names, ", ")
    for (i = 1; i <= count; i++) {
        if (sub(/\+$/, "", names[i])) {
            add_row(names[i], text)
            add_row(names[i] "_exact", "The digits of " names[i] ", as TEXT")
        } else {
            add_row(names[i], text)
        }
    }
}

BEGIN { printf "CREATE VIEW about (topic, text) /* of pyramid */ AS VALUES" }
/^```/ { fenced = !fenced; next }
!fenced && /^#+ / { end_topic(); heading = tolower($0); sub(/^#+ /, "", heading); next }
/^$/ { in_table = 0; gap = prose != "" ? "\n\n" : ""; next }
/^\|-/ { next }
/^\|/ && !in_table { in_table = split($0, column, / *\| */); next }
/^\|/ { read_row(); next }
{ prose = prose gap $0; gap = fenced ? "\n" : " " }
END { end_topic(); print ";" }
