#include "contest.h"

void start_game(game *moves, const contest *rules, const instance *given) {
    moves->rules = rules;
    moves->move_count = MOVES;
    moves->names = "xuvwXUVW*";
    for (int i = 0; i < TRIANGLES; i++) {
        for (int face = 0; face < FACES; face++) {
            moves->forward[face][i] = rules->turns[face][i];
            moves->forward[FACES + face][rules->turns[face][i]] = (unsigned char)i;
        }
        moves->forward[REPAINT][i] = given->repaint[i];
    }
    for (int move = 0; move < MOVES; move++)
        for (int i = 0; i < TRIANGLES; i++)
            moves->backward[move][moves->forward[move][i]] = (unsigned char)i;
}

void pull(unsigned char *after, const unsigned char *before, const unsigned char *from) {
    for (int i = 0; i < TRIANGLES; i++)
        after[i] = before[from[i]];
}

bool is_solved(const contest *rules, const unsigned char *colours) {
    int shown[FACES] = {-1, -1, -1, -1};
    for (int i = 0; i < TRIANGLES; i++) {
        int *face = &shown[rules->face_of[i]];
        if (*face >= 0 && *face != colours[i])
            return false;
        *face = colours[i];
    }
    return true;
}

bool read_instance(instance *given, FILE *file) {
    char token[TRIANGLES + 2];
    bool taken[TRIANGLES] = {false};
    if (fscanf(file, "%37s", token) != 1 || strspn(token, "abcd") != TRIANGLES ||
        token[TRIANGLES] != '\0')
        return false;
    for (int i = 0; i < TRIANGLES; i++)
        given->colours[i] = (unsigned char)(token[i] - 'a');
    for (int i = 0; i < TRIANGLES; i++) {
        char *end = token;
        const long number = fscanf(file, "%37s", token) == 1 ? strtol(token, &end, 10) : 0;
        if (number < 1 || number > TRIANGLES || *end != '\0' || taken[number - 1])
            return false;
        taken[number - 1] = true;
        given->repaint[i] = (unsigned char)(number - 1);
    }
    return true;
}

int play(const contest *rules, solver *solve) {
    instance given;
    char answer[LONGEST + 1];
    if (!read_instance(&given, stdin))
        return EXIT_FAILURE;
    return puts(solve(answer, rules, &given) ? answer : "?") < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
