# Turns a tool's --help into its manual page. Takes the variables `tool`, `summary` and `version`.
function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    return "\\&" text
}

function verbatim(wanted) {
    if (wanted != literal)
        print wanted ? ".PP\n.nf" : ".fi\n.PP"
    literal = wanted
}

function section(name) {
    if (literal)
        print ".fi"
    literal = 0
    print ".SH " name
}

NR == 1 {
    printf ".TH %s 1 \"\" \"pyramid %s\"\n", toupper(tool), version
    section("NAME")
    print escaped(tool) " \\- " summary
    section("SYNOPSIS")
    print escaped(substr($0, length("Usage: ") + 1))
    section("DESCRIPTION")
    next
}

/^Options:/ { section("OPTIONS"); options = 1; next }
/^Exit status: / { section("EXIT STATUS"); options = 0; sub(/^Exit status: /, "") }
/^Examples:/ { section("EXAMPLES"); next }
/^$/ { next }

options {
    match($0, /^  --[a-z-]+( [A-Z][A-Z\/]*( |$))?/)
    help = substr($0, RLENGTH + 1)
    sub(/^ +/, "", help)
    print ".TP\n.B " escaped(substr($0, 3, RLENGTH - 2)) "\n" escaped(help)
    next
}

{ verbatim(/^  /); print escaped($0) }

END {
    section("SEE ALSO")
    print "The manual, in share/doc/pyramid under the prefix of the installation."
}
