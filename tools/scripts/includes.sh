#!/bin/sh
# includes.sh [ROOT]: fails if a folder of the library includes from one that comes after it, so the
# folders can be read in this order. Also fails if a tool includes more of it than pyramid.h and
# base/, or if modules include each other in a circle.
set -eu
order='base algebra puzzle puzzle/builtin puzzle/formats puzzle/catalogue puzzle/symmetry
    search/kernel search/matrix search/table search/engine search/dense search/sparse search
    solve/quotients solve/states solve/orbits solve/covering solve/staged solve store draw api study'
cd "${1:-.}"
find lib tools -mindepth 2 -name '*.[ch]' -o -name '*.inc' | sort | xargs awk -v order="$(echo $order)" '
    function folder_of(path) {
        return sub("/[^/]*$", "", path) ? path : ""
    }
    function fail(message) {
        print FILENAME ":" FNR ": " message
        failed = 1
    }
    BEGIN {
        for (i = split(order, folders, " "); i > 0; i--)
            place[folders[i]] = i
    }
    FNR == 1 {
        own = folder_of(FILENAME)
        is_tool = !sub("^lib/", "", own)
        if (!is_tool && !(own in place))
            fail("the folder " own " has no place in tools/scripts/includes.sh")
    }
    /^#include "/ {
        split($0, quoted, "\"")
        other = folder_of(quoted[2])
        if (is_tool)
            is_wrong = other != "base" && system("test -e lib/" quoted[2]) == 0
        else
            is_wrong = !(other in place) || (own in place && place[other] > place[own])
        if (is_wrong && quoted[2] != "pyramid.h")
            fail(own " may not include " quoted[2])
    }
    END {
        exit failed
    }' >&2 || exit 1
grep -r --include='*.[ch]' '^#include "' lib tools | sed 's|^[a-z]*/\(.*\)\..:#include "\(.*\)\..*|\1 \2|' |
    tsort >/dev/null
