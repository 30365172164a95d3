/* pyramid-play, driven through a pseudo-terminal. It is taken from PATH. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "../support/check.h"

typedef struct player {
    int master;
    int slave;
    pid_t child;
    char screen[1 << 14];
} player;

static bool echoes(const player *game) {
    struct termios settings;
    assert_int_equal(tcgetattr(game->slave, &settings), 0);
    return (settings.c_lflag & (ECHO | ICANON)) == (ECHO | ICANON);
}

/* Types some keys, and reads until the text appears. */
static void expect(player *game, const char *keys, const char *text) {
    assert_int_equal(write(game->master, keys, strlen(keys)), strlen(keys));
    game->screen[0] = '\0';
    for (size_t used = 0; strstr(game->screen, text) == NULL;) {
        assert_int_equal(poll(&(struct pollfd){.fd = game->master, .events = POLLIN}, 1, 60000), 1);
        const ssize_t count =
            read(game->master, game->screen + used, sizeof game->screen - 1 - used);
        assert_true(count > 0);
        used += (size_t)count;
        game->screen[used] = '\0';
    }
}

static void start(player *game, const char *puzzle, const char *no_colour) {
    game->master = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(game->master >= 0 && grantpt(game->master) == 0 && unlockpt(game->master) == 0);
    game->slave = open(ptsname(game->master), O_RDWR | O_NOCTTY);
    assert_true(echoes(game));
    game->child = fork();
    if (game->child == 0) {
        (void)setpgid(0, 0); /* a group with no parent outside it cannot be stopped */
        (void)signal(SIGINT, SIG_DFL);
        (void)signal(SIGHUP, SIG_DFL);
        (void)signal(SIGTSTP, SIG_DFL);
        if (dup2(game->slave, 0) == 0 && dup2(game->slave, 1) == 1 &&
            setenv("TERM", "xterm", 1) == 0 && setenv("NO_COLOR", no_colour, 1) == 0)
            (void)execlp("pyramid-play", "pyramid-play", "--puzzle", puzzle, "--db", "absent/db",
                         NULL);
        _exit(127);
    }
    expect(game, "", "depth: 0, solved\r\n");
    assert_false(echoes(game));
}

static int finish(player *game) {
    int status = 0;
    assert_int_equal(waitpid(game->child, &status, 0), game->child);
    assert_true(echoes(game));
    assert_true(close(game->master) == 0 && close(game->slave) == 0);
    return status;
}

TEST(keys_make_moves_and_arrows_do_not) {
    player game;
    start(&game, "quadrants", "1");
    assert_null(strstr(game.screen, "[30;48"));
    expect(&game, "a", "state: 413526789\r\nmoves: a\r\ndepth: 1\r\n");
    expect(&game, "\033[A\033[B\033OC\033[1;2Dd", "moves: ad\r\ndepth: 2\r\n");
    expect(&game, "?", "hint: D\r\n");
    expect(&game, "\x7f", "moves: a\r\ndepth: 1\r\n");
    expect(&game, "R", "state: 123456789\r\nmoves: \r\ndepth: 0, solved\r\n");
    expect(&game, "\033", "");
    assert_int_equal(finish(&game), 0);
}

TEST(every_signal_restores_the_terminal) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGUSR1};
    for (size_t i = 0; i < PYR_COUNT(signals); i++) {
        player game;
        start(&game, "pyramid", "");
        assert_non_null(strstr(game.screen, "[30;48"));
        assert_int_equal(kill(game.child, signals[i]), 0);
        const int status = finish(&game);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == signals[i]);
    }
}

TEST(stopping_restores_it_until_the_game_goes_on) {
    player game;
    int status = 0;
    start(&game, "pyramid", "1");
    assert_int_equal(kill(game.child, SIGTSTP), 0);
    assert_int_equal(waitpid(game.child, &status, WUNTRACED), game.child);
    assert_true(WIFSTOPPED(status) && echoes(&game));
    assert_int_equal(kill(game.child, SIGCONT), 0);
    expect(&game, "x*\n", "moves: x*\r\ndepth: 1\r\n");
    assert_false(echoes(&game));
    expect(&game, "\004", "");
    assert_int_equal(finish(&game), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_make_moves_and_arrows_do_not),
        cmocka_unit_test(every_signal_restores_the_terminal),
        cmocka_unit_test(stopping_restores_it_until_the_game_goes_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
