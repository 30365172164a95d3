#include "verdict.h"

typedef struct replay {
    const char *fault; /* NULL if the moves solve the instance */
    long moves;
    long stray_at; /* the place, from 1, of the first byte that does not belong; or 0 */
    int stray;
} replay;

static bool is_blank(int byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* Takes one run of moves, with a byte-order mark and blanks allowed around it. */
static replay play_file(const game *moves, const instance *given, FILE *file) {
    static const unsigned char mark[] = {0xef, 0xbb, 0xbf};
    replay seen = {NULL, 0, 0, 0};
    unsigned char colours[2][TRIANGLES];
    long place = 0;
    int byte = getc(file);
    memcpy(colours[0], given->colours, TRIANGLES);
    for (; place < 3 && byte == mark[place]; place++)
        byte = getc(file);
    if (place % 3 != 0)
        place = 0, byte = mark[0];
    for (; is_blank(byte) && place < OUTPUT_LIMIT; place++)
        byte = getc(file);
    for (; byte > 0 && strchr(moves->names, byte) != NULL && place < OUTPUT_LIMIT; place++) {
        pull(colours[(seen.moves + 1) % 2], colours[seen.moves % 2],
             moves->forward[strchr(moves->names, byte) - moves->names]);
        seen.moves++;
        byte = getc(file);
    }
    const bool ended = byte == EOF || is_blank(byte);
    for (; is_blank(byte) && place < OUTPUT_LIMIT; place++)
        byte = getc(file);
    seen.stray_at = byte == EOF ? 0 : place + 1;
    seen.stray = byte;
    if (place == OUTPUT_LIMIT)
        seen.fault = "the output is far too long";
    else if (!ended)
        seen.fault = "the output holds something that is not a move";
    else if (!is_solved(moves->rules, colours[seen.moves % 2]))
        seen.fault = "the moves do not solve the pyramid";
    return seen;
}

static verdict say(outcome result, const char *format, long first, long second) {
    verdict said;
    said.result = result;
    (void)snprintf(said.message, sizeof said.message, format, first, second);
    return said;
}

static verdict reject(outcome result, const char *fault, const replay *seen) {
    verdict said;
    said.result = result;
    (void)snprintf(said.message, sizeof said.message,
                   seen->stray_at == 0 ? "%s" : "%s; stopped at byte %ld, which is 0x%02x", fault,
                   seen->stray_at, seen->stray);
    return said;
}

verdict judge_output(const contest *rules, FILE *input, FILE *answer, FILE *output) {
    instance given;
    game moves;
    if (input == NULL || !read_instance(&given, input))
        return say(JURY_FAULT, "the input file is missing, or is not an instance", 0, 0);
    if (answer == NULL)
        return say(JURY_FAULT, "the answer file cannot be opened", 0, 0);
    start_game(&moves, rules, &given);
    const replay jury = play_file(&moves, &given, answer);
    if (jury.fault != NULL || jury.stray_at != 0)
        return reject(JURY_FAULT, "the jury's answer is not a solution", &jury);
    if (output == NULL)
        return say(BAD_FORMAT, "the output file cannot be opened", 0, 0);
    const replay own = play_file(&moves, &given, output);
    if (own.fault != NULL)
        return reject(WRONG, own.fault, &own);
    if (own.moves > jury.moves)
        return say(WRONG, "%ld moves solve it, but fewer would", own.moves, 0);
    if (own.stray_at != 0)
        return reject(BAD_FORMAT, "there is more after the solution", &own);
    if (own.moves < jury.moves)
        return say(JURY_FAULT, "the output solves it in %ld moves, and the jury needs %ld",
                   own.moves, jury.moves);
    return say(ACCEPTED, "%ld moves", own.moves, 0);
}
