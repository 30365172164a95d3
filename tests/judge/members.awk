# Prints the arguments of `count` random members of a family, for contestant.c. Set family and seed.
# Setting search, naming or modulus gives every member that one.
function draw(bound) {
    state = state * 48271 % 2147483647
    return state % bound
}

function triangles(how_many,    taken, list, one) {
    while (how_many > 0)
        if (!taken[one = 1 + draw(36)]++) {
            list = list " " one
            how_many--
        }
    return list
}

function shuffled(letters,    result, place) {
    while (letters != "") {
        place = 1 + draw(length(letters))
        result = result substr(letters, place, 1)
        letters = substr(letters, 1, place - 1) substr(letters, place + 1)
    }
    return result
}

function pair(    first, second) {
    do {
        first = draw(9)
        second = draw(9)
    } while (first < 8 && second < 8 && first % 4 == second % 4)
    return " " first " " second
}

function parameters() {
    if (family == "omit") return triangles(4)
    if (family == "fold") return triangles(8)
    if (family == "hash") return sprintf(" %.0f %s", 2 * draw(2147483647) + 1, modulus ? modulus : "4294967296")
    if (family == "pair") return pair()
    return " " (family == "cap" ? draw(5) : 1 + draw(23))
}

BEGIN {
    split("balanced table4 table5 descent", searches)
    split("xuvwXUVW* xXuUvVwW* *xuvwXUVW *WVUXwvux", orders)
    for (state = 1000 + seed; count-- > 0;) {
        way = search ? search : family == "bound" ? "deepening" : searches[1 + draw(4)]
        order = draw(5) == 0 ? shuffled(orders[1]) : orders[1 + draw(4)]
        print way, naming ? naming : draw(4) == 0 ? "goals" : "classes", order, family parameters()
    }
}
