"""extension.py EXTENSION CHECK ARGUMENT...: the checks of extension.sh that need Python's sqlite3."""

import sqlite3
import subprocess
import sys
import threading
import time

EXAMPLE = "dcccaaddccbbcbbaaddbbabaacbaaccbdddd"
FLIPPED = "aacaabccaccaaabbbcccabbbbbcddddddddd"


def connect(name="pyramid.db"):
    connection = sqlite3.connect(name, uri=True, timeout=60, check_same_thread=False)
    connection.enable_load_extension(True)
    connection.load_extension(sys.argv[1])
    return connection


def value(connection, sql, *arguments):
    return connection.execute(sql, arguments).fetchall()[0][0]


def layers(connection, run):
    sql = "SELECT count(*) FROM pyramid_states(?) GROUP BY depth"
    return [str(count) for count, in connection.execute(sql, (run,))]


def refused(text, connection, sql, *arguments):
    try:
        value(connection, sql, *arguments)
    except sqlite3.OperationalError as error:
        assert text in str(error), error
    else:
        raise AssertionError(sql + " was answered")


def tool(command):
    subprocess.run(command.split() + ["--quiet"], check=True, stdout=subprocess.DEVNULL)


def answers():
    connection = connect("file:pyramid.db?mode=ro")
    connection.load_extension(sys.argv[1])  # a second time does no harm
    assert value(connection, "SELECT pyramid_solve(?, ?)", "shift", EXAMPLE) == "u*W"
    refused("3 stickers", connection, "SELECT pyramid_depth('shift', 'abc')")
    rows = connection.execute("SELECT state, depth FROM pyramid_states('shift')")
    for state, depth in rows.fetchmany(20):
        assert value(connection, "SELECT pyramid_depth('shift', ?)", state) == depth
    found = []
    other = threading.Thread(target=lambda: found.extend(rows))
    other.start()
    other.join()
    assert len(found) == 1 + 9 + 65 - 20
    connection.close()


def only_reads():
    connection = connect()
    actions = set()

    def authorise(action, table, *rest):
        if table != "sqlite_master":  # SQLite asks to write that when it declares any virtual table
            actions.add(action)
        return sqlite3.SQLITE_OK

    connection.set_authorizer(authorise)
    assert value(connection, "SELECT sum(pyramid_depth('shift', state)) FROM pyramid_states('shift')") == 9 + 2 * 65
    assert actions == {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_PRAGMA}
    assert not connection.in_transaction and connection.total_changes == 0
    connection.set_authorizer(None)
    sqlite3.connect("pyramid.db", timeout=0).execute("BEGIN EXCLUSIVE").connection.close()

    connection.execute("CREATE TABLE mine (state)")
    connection.execute("INSERT INTO mine VALUES (?)", (EXAMPLE,))
    refused("no run named", connection, "SELECT pyramid_depth('none', state) FROM mine")
    assert connection.in_transaction
    assert value(connection, "SELECT pyramid_depth('shift', state) FROM mine") == 3
    connection.execute("DELETE FROM run_name")
    refused("no run named", connection, "SELECT pyramid_depth('shift', state) FROM mine")


def follows_changes(*reference):
    connection = connect()
    depth = "SELECT pyramid_depth('shift', ?)"
    assert layers(connection, "shift") == list(reference[:3])
    assert value(connection, depth, EXAMPLE) == 3
    tool("pyramid-enumerate --repaint shift --max-depth 4")
    assert layers(connection, "shift") == list(reference)
    tool("pyramid-db remove shift")
    refused("no run named", connection, depth, EXAMPLE)
    tool("pyramid-enumerate --repaint edge-flip --max-depth 1 --name shift")
    assert value(connection, depth, FLIPPED) == 1


def reads_beside_a_writer(*reference):
    connection = connect()
    command = "pyramid-enumerate --repaint edge-flip --engine dense --hardest 1 --checkpoint-every 0.001 --quiet"
    writer = subprocess.Popen(command.split(), stdout=subprocess.DEVNULL)
    rounds = 0
    while writer.poll() is None or rounds == 0:
        assert value(connection, "SELECT pyramid_solve('edge-flip', ?)", FLIPPED) == "*"
        assert value(connection, "SELECT count(*) FROM pyramid_states('edge-flip', 3)") == int(reference[3])
        rounds += 1
    assert writer.returncode == 0
    assert value(connection, "SELECT count(*) FROM pyramid_states('edge-flip', 11)") == int(reference[11])


def obeys_interrupts(deep_state):
    """Neither statement would end within the test's limit."""
    connection = connect()
    for sql in ("SELECT pyramid_depth('scatter', ?)",
                "SELECT count(*) FROM pyramid_states('scatter') a, pyramid_states('scatter') b WHERE a.state <> ?"):
        timer = threading.Timer(1, connection.interrupt)
        timer.start()
        refused("interrupted", connection, sql, deep_state)
        assert value(connection, "SELECT pyramid_solve('scatter', pyramid_apply('scatter', 'solved', 'xu'))") == "UX"


def obeys_progress_handlers():
    """The search would not end within the test's limit."""
    connection = connect()
    scramble = "L D2 B R2 U F L2 D B2 R U2 F2 D L B U R2 F D2 L"
    for steps in (1000, 100000):
        end = time.monotonic() + 0.3
        connection.set_progress_handler(lambda: time.monotonic() > end, steps)
        refused("interrupted", connection, "SELECT pyramid_depth('cube', pyramid_apply('cube', 'solved', ?))", scramble)


def forgets(shift, edge_flip):
    connection = connect(":memory:")
    for name, expected in (("pyramid.db", shift), ("other.db", edge_flip), ("pyramid.db", shift)):
        with open(name, "rb") as file:
            connection.deserialize(file.read())
        assert layers(connection, "a") == expected.split()
        assert (value(connection, "SELECT pyramid_solve('a', ?)", FLIPPED if expected == edge_flip else EXAMPLE)
                == ("*" if expected == edge_flip else "u*W"))

    connection = connect()
    connection.execute("UPDATE run_name SET run_id = (SELECT run_id FROM run_name WHERE name = 'b') WHERE name = 'a'")
    assert layers(connection, "a") == edge_flip.split()
    connection.rollback()
    assert layers(connection, "a") == shift.split()


def answers_on_a_short_stack():
    found = []

    def ask():
        connection = connect()
        found.append(value(connection, "SELECT pyramid_solve('shift', ?)", EXAMPLE))
        found.append(value(connection, "SELECT pyramid_solutions('shift', ?)", EXAMPLE))
        found.append(value(connection, "SELECT pyramid_depth('turns', ?)", FLIPPED))
        found.extend(layers(connection, "shift"))
        connection.close()

    threading.stack_size(128 * 1024)
    thread = threading.Thread(target=ask)
    thread.start()
    thread.join()
    assert found == ["u*W", 1, None, "1", "9", "65"], found


globals()[sys.argv[2]](*sys.argv[3:])
