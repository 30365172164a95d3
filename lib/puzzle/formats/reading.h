/* What the readers of the formats share. Private to this folder. */
#ifndef PYR_PUZZLE_FORMATS_READING_H
#define PYR_PUZZLE_FORMATS_READING_H

#include "base/input.h"
#include "puzzle/pieces.h"

enum {
    PYR_MAX_NAME = 100,
    PYR_MAX_DEFINITIONS = 1024 /* of moves */
};

/* A position of such a file, with what the file says about solving it. */
typedef struct pyr_file_position {
    const pyr_colour *colouring;
    const char *metric; /* NULL if the file does not say */
    size_t max_depth;   /* or PYR_ANY_DEPTH */
} pyr_file_position;

typedef struct pyr_position_visitor {
    pyr_status (*visit)(void *context, const pyr_file_position *scramble, pyr_error *error);
    void *context;
} pyr_position_visitor;

typedef struct pyr_token {
    char text[PYR_MAX_NAME + 1];
    const char *place;
} pyr_token;

static inline bool pyr_token_is(const pyr_token *token, const char *word) {
    return strcmp(token->text, word) == 0;
}

typedef struct pyr_reading {
    pyr_puzzle *puzzle; /* that is being made, or given a new goal; NULL for other positions */
    const char *name;
    const char *group; /* which of a GAP file's is wanted; NULL if it should have just one */
    const pyr_resources *resources; /* may be NULL */
    uint64_t bytes;                 /* about how much memory the reading holds */
    pyr_position_visitor visitor;   /* of positions */
    pyr_file_position scramble;     /* what holds for the next of them */
    size_t positions;               /* so far */
    pyr_cursor cursor;
    pyr_list sets;     /* of pyr_set, with no stickers */
    pyr_map set_names; /* from the key of a name to 1 + its place in that list */
    size_t stickers;
    pyr_list origins; /* for each move: where it is defined, and by what sequence if any */
    bool in_json;     /* a place is then the path of a key, and not a pointer into the text */
    pyr_pool pool;
    pyr_error *error;
} pyr_reading;

/* Returns `status`. If it is PYR_BAD_INPUT, the message gets the file and the place. */
pyr_status pyr_reading_locate(const pyr_reading *in, const char *place, pyr_status status);

#define PYR_REFUSE(in, place, ...)                                                                 \
    (pyr_error_set((in)->error, __VA_ARGS__),                                                      \
     (void)pyr_reading_locate((in), (place), PYR_BAD_INPUT), PYR_BAD_INPUT)

/* NULL if there are none. */
const pyr_hooks *pyr_reading_hooks(const pyr_reading *in);

/* Counts memory that is about to be taken, and fails if there is no room for it. */
pyr_status pyr_reading_take(pyr_reading *in, uint64_t bytes);

/* Whether the word is in the list, in which each is followed by a blank. */
bool pyr_is_listed(const char *word, size_t length, const char *list);

/* The next word on this line; empty at the line's end or at a comment. */
pyr_status pyr_read_token(pyr_token *token, pyr_reading *in);

/* The same where there must be one. `what` is for the message. */
pyr_status pyr_need_token(pyr_token *token, pyr_reading *in, const char *what);
pyr_status pyr_need_line_end(pyr_reading *in);

pyr_status pyr_token_number(uint64_t *number, const pyr_token *token, uint64_t least, uint64_t most,
                            pyr_reading *in);

/* Copies the rest of the line, without any comment, and steps past it. */
pyr_status pyr_take_line(char **copy, pyr_reading *in);

pyr_status pyr_reading_add_set(pyr_reading *in, const pyr_set *set);

pyr_status pyr_declare_set(pyr_reading *in, const char *place, const char *name, uint64_t pieces,
                           uint64_t sides);

/* NULL if no set has the name. */
const pyr_set *pyr_declared_set(const pyr_reading *in, const char *name);

/* Either `perm` is given, or `sequence`, which may name moves that are defined later. */
pyr_status pyr_define_move(pyr_reading *in, const char *place, const char *name,
                           const pyr_point *perm, const char *sequence, pyr_role role);

/* The same for a move that is a generator, unless its name is that of a rotation. */
pyr_status pyr_define_generator(pyr_reading *in, const char *place, const char *name,
                                const pyr_point *perm, const char *sequence, bool names_rotation);

/* Works out the sequences, and makes the group of the rotations. */
pyr_status pyr_finish_moves(pyr_reading *in);

/* twsearch knows a rotation of the whole puzzle by its name alone. */
bool pyr_names_rotation(const char *name);

/* cubing.js has those, and names like rv too. */
bool pyr_names_kpuzzle_rotation(const char *name);

pyr_status pyr_read_tws(pyr_reading *in);
pyr_status pyr_read_kpuzzle(pyr_reading *in);
pyr_status pyr_read_gap(pyr_reading *in);
pyr_status pyr_read_plain(pyr_reading *in);

/* These two take the sets from `puzzle`. */
pyr_status pyr_read_scrambles(pyr_reading *in, const pyr_puzzle *puzzle);
pyr_status pyr_read_pattern(pyr_reading *in, const pyr_puzzle *puzzle);

/* Gives a position to the visitor. */
pyr_status pyr_take_colouring(pyr_reading *in, const char *place, const pyr_colour *colouring);

/* The same for these slots. If a goal is being read, they become that first. */
pyr_status pyr_take_slots(pyr_reading *in, const char *place, const pyr_puzzle *puzzle,
                          const pyr_slot *slots);

#endif
