#!/bin/sh
# includes.sh [LIB]: fails if a folder of the library includes from one that comes after it, or from
# the tools. So the folders can be read in this order, and there are no circles.
set -eu
order='base perm group puzzle puzzle/builtin puzzle/formats puzzle/catalogue symmetry kernel
    table engine engine/dense engine/sparse enumerate turns solve macro store draw api'
cd "${1:-lib}"
find . -mindepth 2 -type f | sed 's|^\./||' | sort | xargs awk -v order="$(echo $order)" '
    function folder_of(path) {
        return sub("/[^/]*$", "", path) ? path : ""
    }
    function fail(message) {
        print "lib/" FILENAME ":" FNR ": " message
        failed = 1
    }
    BEGIN {
        for (i = split(order, folders, " "); i > 0; i--)
            place[folders[i]] = i
    }
    FNR == 1 {
        own = folder_of(FILENAME)
        if (!(own in place))
            fail("the folder " own " has no place in tools/scripts/includes.sh")
    }
    /^#include "/ && own in place {
        split($0, quoted, "\"")
        other = folder_of(quoted[2])
        if (quoted[2] != "pyramid.h" && (!(other in place) || place[other] > place[own]))
            fail(own " may not include " quoted[2])
    }
    END {
        exit failed
    }' >&2 || exit 1
