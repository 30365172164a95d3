/* A file from which long work carries on. It holds parts, some numbers and a text. For a run
 * without a table those are what the engine flushes, the layers and the descriptor. It is written
 * under another name and then renamed, so there is always a whole one or none.
 *
 * Its name is the database's, its kind and a digest of the run. If the scratch folder is elsewhere,
 * the file lies there and that name is a link to it. */
#ifndef PYR_SEARCH_CHECKPOINT_FILE_H
#define PYR_SEARCH_CHECKPOINT_FILE_H

#include "search/engine/engine.h"

/* Set the first four members. It is for one thread, and either written or read. */
typedef struct pyr_frames {
    int file;
    uint64_t start; /* where the first frame lies */
    uint64_t seed;
    uint8_t *buffer; /* has room for a frame and its checksum */

    uint64_t size;     /* of the stream; set it to read */
    uint64_t buffered; /* in reading, 1 + the frame that the buffer holds */
    int fault;         /* in writing, the first errno; after that nothing more is written */
} pyr_frames;

/* The kinds: of an enumeration, and of the work on an upper bound. */
#define PYR_LAYERS_FILE "checkpoint"
#define PYR_ENTRIES_FILE "entries"

/* A zeroed one may be cleared. One that has been read must not be moved. */
typedef struct pyr_checkpoint_file {
    const char *run;   /* the digest of its definition */
    const char *name;  /* beside the database */
    const char *path;  /* of the file itself, which may be the same */
    const char *draft; /* of one that is being written */
    const char *folder;
    bool exists; /* something does, under the name or as a draft */

    /* Once it has been read. */
    bool is_open;
    pyr_frames frames;
    pyr_table table; /* its layers are the numbers */
    const char *text;
    pyr_pool pool;
} pyr_checkpoint_file;

/* Works out the paths, and changes nothing. A file that exists stays where it is. `database` is a
 * full path, and `scratch` may be NULL. Clear the file even if this fails. */
pyr_status pyr_checkpoint_file_find(pyr_checkpoint_file *file, const char *database,
                                    const char *kind, const char *run, const char *scratch,
                                    pyr_error *error);

/* Removes the file, its draft and its link, as far as they exist. */
pyr_status pyr_checkpoint_file_remove(const pyr_checkpoint_file *file, pyr_error *error);

/* Leaves it closed if there is no file. Its parts are checked as they are read, by one thread.
 * PYR_DAMAGED or PYR_INCOMPATIBLE, with the file's name, if it is damaged or is not this run's. */
pyr_status pyr_checkpoint_file_open(pyr_checkpoint_file *file, const pyr_problem *problem,
                                    pyr_error *error);

/* Opens an engine's file. *table is NULL if there is none. */
pyr_status pyr_checkpoint_file_read(const pyr_table **table, pyr_checkpoint_file *file,
                                    const pyr_codec *codec, pyr_error *error);

/* If the status says that what was read from the file is at fault, names it in the message. Returns
 * the status. */
pyr_status pyr_checkpoint_file_blame(const pyr_checkpoint_file *file, pyr_status status,
                                     pyr_error *error);

typedef struct pyr_file_contents {
    const pyr_problem *problem;
    const uint64_t *numbers;
    size_t count; /* at least 1 */
    const char *text;
    pyr_status (*write_parts)(void *context, const pyr_part_sink *sink, pyr_error *error);
    void *context;
    double room; /* that the disk must have */
} pyr_file_contents;

/* If the disk has no room, or the writing fails, the old file stays and *fault is an errno. */
pyr_status pyr_checkpoint_file_replace(int *fault, const pyr_checkpoint_file *file,
                                       const pyr_file_contents *contents, pyr_error *error);

/* Replaces it with the engine's state, if the disk has room for `spare` bytes more. The engine's
 * hooks are told of a fault. */
pyr_status pyr_checkpoint_file_write(bool *written, const pyr_checkpoint_file *file,
                                     pyr_engine *engine, double spare, pyr_error *error);

void pyr_checkpoint_file_clear(pyr_checkpoint_file *file);

#endif
