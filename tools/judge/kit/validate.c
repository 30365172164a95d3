#include "validate.h"

typedef struct scanner {
    FILE *file;
    int next; /* the byte in hand */
    int line, column;
} scanner;

static void advance(scanner *in) {
    in->line += in->next == '\n';
    in->column = in->next == '\n' ? 1 : in->column + 1;
    in->next = getc(in->file);
}

static bool unexpected(const scanner *in, const char *wanted) {
    char byte[16];
    const bool visible = in->next >= ' ' && in->next < 0x7f;
    const bool marked = in->line == 1 && in->column == 1 && in->next >= 0xef;
    (void)snprintf(byte, sizeof byte, visible ? "'%c'" : "byte 0x%02x", in->next);
    (void)fprintf(stderr, "line %d, column %d: expected %s, found %s\n", in->line, in->column,
                  wanted,
                  in->next == EOF    ? "the end of the file"
                  : in->next == '\n' ? "the end of the line"
                  : in->next == '\r' ? "a carriage return (CR)"
                  : marked           ? "a byte-order mark (BOM)"
                                     : byte);
    return false;
}

static bool expect(scanner *in, int byte, const char *wanted) {
    if (in->next != byte)
        return unexpected(in, wanted);
    advance(in);
    return true;
}

static bool scan_colours(instance *given, scanner *in) {
    int counts[FACES] = {0, 0, 0, 0};
    for (int i = 0; i < TRIANGLES; i++, advance(in)) {
        if (in->next < 'a' || in->next > 'd')
            return unexpected(in, "a letter from a to d");
        given->colours[i] = (unsigned char)(in->next - 'a');
        counts[given->colours[i]]++;
    }
    for (int colour = 0; colour < FACES; colour++) {
        if (counts[colour] > TRIANGLES / FACES) {
            (void)fprintf(stderr, "line 1: colour %c appears %d times, not 9\n", 'a' + colour,
                          counts[colour]);
            return false;
        }
    }
    return expect(in, '\n', "the end of the line");
}

static bool scan_repaint(instance *given, scanner *in) {
    bool taken[TRIANGLES] = {false};
    for (int i = 0; i < TRIANGLES; i++) {
        int number = 0;
        if (i > 0 && !expect(in, ' ', "a blank"))
            return false;
        if (in->next < '1' || in->next > '9')
            return unexpected(in, "a number from 1 to 36");
        for (; in->next >= '0' && in->next <= '9' && number <= TRIANGLES; advance(in))
            number = 10 * number + in->next - '0';
        if (number > TRIANGLES || taken[number - 1]) {
            (void)fprintf(stderr, "line 2: number %d of the re-paint %s\n", i + 1,
                          number > TRIANGLES ? "is above 36" : "repeats an earlier one");
            return false;
        }
        taken[number - 1] = true;
        given->repaint[i] = (unsigned char)(number - 1);
    }
    return expect(in, '\n', "the end of the line");
}

static bool is_valid(const contest *rules, const unsigned char *repaint, FILE *file) {
    scanner in = {file, '\n', 0, 0};
    instance given;
    effort spent;
    char answer[LONGEST + 1];
    advance(&in);
    if (!scan_colours(&given, &in) || !scan_repaint(&given, &in))
        return false;
    if (in.next != EOF)
        return unexpected(&in, "the end of the file");
    if (repaint != NULL && memcmp(given.repaint, repaint, TRIANGLES) != 0) {
        (void)fprintf(stderr, "line 2: this is not the problem's one re-paint\n");
        return false;
    }
    if (meet_with_effort(answer, &spent, rules, &given))
        return true;
    (void)fprintf(stderr, "%s no solution of at most %d moves\n",
                  spent.full ? "memory ran out, having found" : "there is", rules->max_moves);
    return false;
}

int subtask_named(int subtasks, int count, char **words) {
    for (int i = 0; i + 1 < count; i++) {
        const long number = strtol(words[i + 1], NULL, 10);
        if (strcmp(words[i], "--group") == 0 && number >= 1 && number <= subtasks)
            return (int)number;
    }
    return 0;
}

int validate(const contest *rules, const unsigned char *repaint, dialect judge, FILE *file) {
    const bool valid = is_valid(rules, repaint, file);
    if (judge == AS_KATTIS)
        return valid ? 42 : 43;
    return valid ? 0 : 3;
}
