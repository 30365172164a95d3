/* The file has a header, padded to HEADER_BYTES, and then one stream in frames:
 *
 *     the parts, in any order
 *     for each part, its offset in the stream and its size
 *     the numbers
 *     the text, terminated */
#include "search/checkpoint_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/file.h"
#include "base/machine.h"
#include "base/number.h"

/* ---- Frames ----
 *
 * A file that holds one stream of bytes in frames, each followed by its checksum. The checksums are
 * seeded with a number for the stream and with the frame's place, so that no frame is good anywhere
 * else. */

enum {
    FRAME_BYTES = (1 << 18) - 8 /* of the stream; the last frame may be shorter */
};

/* The bytes of the file that a stream takes. */
static uint64_t framed_bytes(uint64_t size) {
    return size + pyr_divide_up(size, FRAME_BYTES) * sizeof(uint64_t);
}

static uint64_t offset_of(const pyr_frames *frames, uint64_t frame) {
    return frames->start + framed_bytes(frame * FRAME_BYTES);
}

static size_t bytes_in(const pyr_frames *frames, uint64_t frame) {
    return PYR_MIN(FRAME_BYTES, frames->size - frame * FRAME_BYTES);
}

static uint64_t checksum_of_frame(const pyr_frames *frames, uint64_t frame) {
    return XXH3_64bits_withSeed(frames->buffer, bytes_in(frames, frame), frames->seed + frame);
}

static void write_last_frame(pyr_frames *frames) {
    const uint64_t frame = (frames->size - 1) / FRAME_BYTES;
    const uint64_t checksum = checksum_of_frame(frames, frame);
    const size_t bytes = bytes_in(frames, frame);
    memcpy(frames->buffer + bytes, &checksum, sizeof checksum);
    if (frames->fault == 0 && !pyr_file_write(frames->file, frames->buffer,
                                              offset_of(frames, frame), bytes + sizeof checksum))
        frames->fault = errno;
}

static void frames_append(pyr_frames *frames, const void *bytes, size_t size) {
    for (size_t done = 0, count = 0; done < size; done += count) {
        const size_t used = frames->size % FRAME_BYTES;
        count = PYR_MIN(size - done, FRAME_BYTES - used);
        memcpy(frames->buffer + used, (const uint8_t *)bytes + done, count);
        frames->size += count;
        if (used + count == FRAME_BYTES)
            write_last_frame(frames);
    }
}

static pyr_status load_frame(pyr_frames *frames, uint64_t frame, pyr_error *error) {
    const size_t bytes = bytes_in(frames, frame);
    uint64_t checksum = 0;
    if (frames->buffered == frame + 1)
        return PYR_OK;
    frames->buffered = 0;
    if (!pyr_file_read(frames->file, frames->buffer, offset_of(frames, frame),
                       bytes + sizeof checksum))
        return PYR_FAIL(error, PYR_DAMAGED, "it cannot be read: %s", strerror(errno));
    memcpy(&checksum, frames->buffer + bytes, sizeof checksum);
    if (checksum != checksum_of_frame(frames, frame))
        return PYR_FAIL(error, PYR_DAMAGED, "it fails its checksum");
    frames->buffered = frame + 1;
    return PYR_OK;
}

/* The message does not name the file. */
static pyr_status frames_read(void *buffer, pyr_frames *frames, uint64_t offset, size_t size,
                              pyr_error *error) {
    if (offset > frames->size || size > frames->size - offset)
        return PYR_FAIL(error, PYR_DAMAGED, "it points past its own end");
    for (size_t done = 0, count = 0; done < size; done += count) {
        const size_t within = (offset + done) % FRAME_BYTES;
        count = PYR_MIN(size - done, FRAME_BYTES - within);
        PYR_TRY(load_frame(frames, (offset + done) / FRAME_BYTES, error));
        memcpy((uint8_t *)buffer + done, frames->buffer + within, count);
    }
    return PYR_OK;
}

/* ---- Where the file lies ---- */

static pyr_status keep_folder_of(const char **folder, pyr_pool *pool, const char *path,
                                 pyr_error *error) {
    const char *copy = NULL;
    PYR_TRY(pyr_pool_copy(&copy, pool, path, error));
    return pyr_pool_copy(folder, pool, dirname((char *)copy), error);
}

/* Only a link that could be of our making is followed, since what it leads to will be replaced and
 * removed. Its file may be yet to come, but its folder has to be there. */
static pyr_status follow_link(pyr_checkpoint_file *file, const char *mark, pyr_error *error) {
    char target[PATH_MAX] = {0};
    const char *folder = NULL;
    if (readlink(file->name, target, sizeof target - 1) < 0 || target[0] != '/' ||
        strstr(strrchr(target, '/'), mark) == NULL)
        return PYR_OK;
    PYR_TRY(keep_folder_of(&folder, &file->pool, target, error));
    return access(folder, F_OK) == 0 ? pyr_pool_copy(&file->path, &file->pool, target, error)
                                     : PYR_OK;
}

/* Databases of one name may share a scratch folder, so the file is named after the whole path. */
static pyr_status place_in_scratch(pyr_checkpoint_file *file, const char *scratch,
                                   pyr_error *error) {
    char folder[PATH_MAX];
    const char *own_folder = NULL;
    PYR_TRY(keep_folder_of(&own_folder, &file->pool, file->name, error));
    if (realpath(scratch, folder) == NULL || strcmp(folder, own_folder) == 0)
        return PYR_OK;
    return pyr_keep_printed(&file->path, &file->pool, error, "%s%s-%08" PRIx32, folder,
                            strrchr(file->name, '/'),
                            (uint32_t)XXH3_64bits(own_folder, strlen(own_folder)));
}

pyr_status pyr_checkpoint_file_find(pyr_checkpoint_file *file, const char *database,
                                    const char *kind, const char *run, const char *scratch,
                                    pyr_error *error) {
    struct stat found;
    *file = (pyr_checkpoint_file){0};
    PYR_TRY(pyr_pool_copy(&file->run, &file->pool, run, error));
    PYR_TRY(pyr_keep_printed(&file->name, &file->pool, error, "%s-%s-%.16s", database, kind, run));
    PYR_TRY(follow_link(file, file->name + strlen(database), error));
    if (file->path == NULL && scratch != NULL && access(file->name, F_OK) != 0)
        PYR_TRY(place_in_scratch(file, scratch, error));
    if (file->path == NULL)
        file->path = file->name;
    PYR_TRY(pyr_keep_printed(&file->draft, &file->pool, error, "%s.new", file->path));
    file->exists = lstat(file->name, &found) == 0 || lstat(file->draft, &found) == 0;
    return keep_folder_of(&file->folder, &file->pool, file->path, error);
}

/* Makes the link, if one is called for. False on failure, with errno set. A link that already leads
 * to a file is left alone, so that there is no moment without one. */
static bool checkpoint_file_link(const pyr_checkpoint_file *file) {
    if (file->path == file->name || access(file->name, F_OK) == 0)
        return true;
    (void)unlink(file->name);
    return symlink(file->path, file->name) == 0;
}

/* The name goes last, since it is how the others are found. */
pyr_status pyr_checkpoint_file_remove(const pyr_checkpoint_file *file, pyr_error *error) {
    const char *paths[] = {file->draft, file->path, file->name};
    for (size_t i = 0; file->exists && i < PYR_COUNT(paths); i++)
        if (unlink(paths[i]) != 0 && errno != ENOENT)
            return PYR_FAIL(error, PYR_IO, "cannot remove %s: %s", paths[i], strerror(errno));
    return PYR_OK;
}

/* ---- The contents ---- */

enum {
    VERSION = 1,
    HEADER_BYTES = 4096
};

typedef struct header {
    char magic[24];
    uint64_t version;
    char run[32];
    uint64_t colours; /* a digest of how the run's problem numbers them */
    uint64_t last_number;
    /* The members above seed the checksums of the frames. */
    uint64_t stream_bytes;
    uint64_t part_count;
    uint64_t text_bytes;
    uint64_t checksum; /* of the other members */
} header;

typedef struct extent {
    uint64_t offset;
    uint64_t size;
} extent;

static header header_for(const pyr_checkpoint_file *file, const pyr_problem *problem) {
    header head = {
        .magic = "pyramid checkpoint\n",
        .version = VERSION,
        .colours = XXH3_64bits(problem->action.colouring, problem->stickers * sizeof(pyr_colour))};
    memcpy(head.run, file->run, sizeof head.run);
    return head;
}

static uint64_t checksum_of(const header *head) {
    return XXH3_64bits(head, offsetof(header, checksum));
}

static pyr_status start_frames(pyr_frames *frames, const header *head, pyr_pool *pool,
                               pyr_error *error) {
    frames->start = HEADER_BYTES;
    frames->seed = XXH3_64bits(head, offsetof(header, stream_bytes));
    PYR_TAKE(frames->buffer, pool, framed_bytes(FRAME_BYTES), error);
    return PYR_OK;
}

void pyr_checkpoint_file_clear(pyr_checkpoint_file *file) {
    if (file->is_open)
        (void)close(file->frames.file);
    pyr_pool_clear(&file->pool);
    *file = (pyr_checkpoint_file){0};
}

/* ---- Reading ---- */

typedef struct part {
    pyr_frames *frames;
    uint64_t offset;
} part;

static pyr_status read_part(void *context, void *buffer, uint64_t offset, size_t size,
                            pyr_error *error) {
    const part *self = context;
    return frames_read(buffer, self->frames, self->offset + offset, size, error);
}

static pyr_status read_header(header *head, const pyr_checkpoint_file *file,
                              const pyr_problem *problem, pyr_error *error) {
    const header wanted = header_for(file, problem);
    struct stat status;
    if (!pyr_file_read(file->frames.file, head, 0, sizeof *head) ||
        memcmp(head->magic, wanted.magic, sizeof wanted.magic) != 0)
        return PYR_FAIL(error, PYR_DAMAGED, "it does not begin as a checkpoint does");
    if (head->checksum != checksum_of(head))
        return PYR_FAIL(error, PYR_DAMAGED, "it fails its checksum");
    if (head->version != VERSION)
        return PYR_FAIL(error, PYR_INCOMPATIBLE, "it is from a later version of pyramid");
    if (memcmp(head->run, wanted.run, sizeof wanted.run) != 0 || head->colours != wanted.colours)
        return PYR_FAIL(error, PYR_INCOMPATIBLE, "it belongs to another run");
    if (fstat(file->frames.file, &status) != 0 ||
        (uint64_t)status.st_size != HEADER_BYTES + framed_bytes(head->stream_bytes))
        return PYR_FAIL(error, PYR_DAMAGED, "it is not as long as its header says");
    return PYR_OK;
}

/* Reads the items that end at *end, and moves that back to their start. */
static pyr_status read_back(void **items, pyr_checkpoint_file *file, uint64_t *end, uint64_t count,
                            size_t size, pyr_error *error) {
    if (count > *end / size)
        return PYR_FAIL(error, PYR_DAMAGED, "its header makes no sense");
    *end -= count * size;
    *items = pyr_pool_take(&file->pool, count + 1, size, error);
    if (*items == NULL)
        return PYR_NO_MEMORY;
    return frames_read(*items, &file->frames, *end, count * size, error);
}

static pyr_status read_contents(pyr_checkpoint_file *file, const pyr_problem *problem,
                                pyr_error *error) {
    header head;
    void *text = NULL;
    void *numbers = NULL;
    void *extents = NULL;
    part *parts = NULL;
    pyr_source *sources = NULL;
    PYR_TRY(read_header(&head, file, problem, error));
    PYR_TRY(start_frames(&file->frames, &head, &file->pool, error));
    uint64_t end = file->frames.size = head.stream_bytes;
    PYR_TRY(read_back(&text, file, &end, head.text_bytes, 1, error));
    PYR_TRY(read_back(&numbers, file, &end, head.last_number + 1, sizeof(uint64_t), error));
    PYR_TRY(read_back(&extents, file, &end, head.part_count, sizeof(extent), error));
    PYR_TAKE(parts, &file->pool, head.part_count, error);
    PYR_TAKE(sources, &file->pool, head.part_count, error);
    for (size_t i = 0; i < head.part_count; i++) {
        const extent *place = (const extent *)extents + i;
        parts[i] = (part){.frames = &file->frames, .offset = place->offset};
        sources[i] = (pyr_source){
            .size = place->size, .read = read_part, .context = &parts[i], .checked = true};
    }
    file->table = (pyr_table){.depth = head.last_number,
                              .layers = numbers,
                              .parts = sources,
                              .part_count = head.part_count};
    file->text = text;
    return PYR_OK;
}

pyr_status pyr_checkpoint_file_blame(const pyr_checkpoint_file *file, pyr_status status,
                                     pyr_error *error) {
    if (status != PYR_DAMAGED && status != PYR_INCOMPATIBLE)
        return status;
    const pyr_error cause = *error;
    return PYR_FAIL(error, status, "cannot carry on from %s: %s; delete it to start again",
                    file->path, cause.message);
}

pyr_status pyr_checkpoint_file_open(pyr_checkpoint_file *file, const pyr_problem *problem,
                                    pyr_error *error) {
    file->frames.file = open(file->name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    file->is_open = file->frames.file >= 0;
    if (!file->is_open && errno == ENOENT)
        return PYR_OK;
    if (!file->is_open)
        return PYR_FAIL(error, PYR_IO, "%s: %s", file->path, strerror(errno));
    return pyr_checkpoint_file_blame(file, read_contents(file, problem, error), error);
}

pyr_status pyr_checkpoint_file_read(const pyr_table **table, pyr_checkpoint_file *file,
                                    const pyr_codec *codec, pyr_error *error) {
    *table = NULL;
    PYR_TRY(pyr_checkpoint_file_open(file, codec->problem, error));
    if (!file->is_open)
        return PYR_OK;
    const pyr_stored_descriptor stored = {.json = file->text, .depth = file->table.depth};
    const pyr_status status =
        pyr_descriptor_read(&file->table.descriptor, &file->pool, &stored, codec, error);
    PYR_TRY(pyr_checkpoint_file_blame(file, status, error));
    *table = &file->table;
    return PYR_OK;
}

/* ---- Writing ----
 *
 * A failure to write is remembered and not returned. So the engine finishes its flush, and on
 * several ranks none is left waiting. */

typedef struct writer {
    header head;
    pyr_frames frames;
    pyr_list extents;
    pyr_pool pool;
} writer;

static pyr_status append(void *context, size_t number, const void *bytes, size_t size,
                         pyr_error *error) {
    writer *self = context;
    while (self->extents.count <= number)
        PYR_TRY(pyr_list_append(&self->extents, &(extent){0}, 1, error));
    extent *place = pyr_list_at(&self->extents, number);
    if (place->size == 0)
        place->offset = self->frames.size;
    place->size += size;
    frames_append(&self->frames, bytes, size);
    return PYR_OK;
}

static pyr_status write_contents(writer *self, const pyr_file_contents *contents,
                                 pyr_error *error) {
    const pyr_part_sink sink = {.append = append, .context = self};
    pyr_frames *frames = &self->frames;
    header *head = &self->head;
    head->last_number = contents->count - 1;
    PYR_TRY(start_frames(frames, head, &self->pool, error));
    PYR_TRY(contents->write_parts(contents->context, &sink, error));
    head->part_count = self->extents.count;
    head->text_bytes = strlen(contents->text) + 1;
    frames_append(frames, self->extents.items, head->part_count * sizeof(extent));
    frames_append(frames, contents->numbers, contents->count * sizeof *contents->numbers);
    frames_append(frames, contents->text, head->text_bytes);
    if (frames->size % FRAME_BYTES != 0)
        write_last_frame(frames);
    head->stream_bytes = frames->size;
    head->checksum = checksum_of(head);
    if (frames->fault == 0 &&
        (!pyr_file_write(frames->file, head, 0, sizeof *head) || fsync(frames->file) != 0))
        frames->fault = errno;
    return PYR_OK;
}

/* If this fails, a power cut may bring the old file back, which is a whole one too. */
static void sync_folder(const char *folder) {
    const int opened = open(folder, O_RDONLY | O_CLOEXEC);
    if (opened < 0)
        return;
    (void)fsync(opened);
    (void)close(opened);
}

pyr_status pyr_checkpoint_file_replace(int *fault, const pyr_checkpoint_file *file,
                                       const pyr_file_contents *contents, pyr_error *error) {
    writer self = {.head = header_for(file, contents->problem),
                   .extents = pyr_list_of(sizeof(extent))};
    pyr_disk disk;
    *fault = ENOSPC;
    (void)unlink(file->draft); /* of work that was killed */
    PYR_TRY(pyr_machine_disk(&disk, file->folder, error));
    if (contents->room > (double)disk.free)
        return PYR_OK;
    self.frames.file = -1;
    if (checkpoint_file_link(file))
        self.frames.file = open(file->draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (self.frames.file < 0) {
        *fault = errno;
        return PYR_OK;
    }
    const pyr_status status = write_contents(&self, contents, error);
    *fault = self.frames.fault;
    if (close(self.frames.file) != 0 && *fault == 0)
        *fault = errno;
    if (status == PYR_OK && *fault == 0 && rename(file->draft, file->path) != 0)
        *fault = errno;
    (void)unlink(file->draft);
    sync_folder(file->folder);
    pyr_list_clear(&self.extents);
    pyr_pool_clear(&self.pool);
    return status;
}

static pyr_status flush_engine(void *engine, const pyr_part_sink *sink, pyr_error *error) {
    return pyr_engine_flush(engine, sink, NULL, error);
}

pyr_status pyr_checkpoint_file_write(bool *written, const pyr_checkpoint_file *file,
                                     pyr_engine *engine, double spare, pyr_error *error) {
    const pyr_table *table = &engine->table;
    PYR_SCOPED(pyr_text) descriptor = {0};
    int fault = 0;
    pyr_descriptor_write(&descriptor, &table->descriptor, table->depth, engine->setup.codec);
    PYR_TRY(pyr_text_check(&descriptor, error));
    const pyr_file_contents contents = {.problem = engine->setup.codec->problem,
                                        .numbers = table->layers,
                                        .count = table->depth + 1,
                                        .text = pyr_text_string(&descriptor),
                                        .write_parts = flush_engine,
                                        .context = engine,
                                        .room = (double)engine->unflushed + spare};
    PYR_TRY(pyr_checkpoint_file_replace(&fault, file, &contents, error));
    *written = fault == 0;
    if (!*written)
        pyr_hooks_notice(&engine->setup.resources.hooks,
                         "no checkpoint at depth %zu, which would take %s in %s: %s",
                         engine->table.depth, pyr_size_label((double)engine->unflushed).text,
                         file->folder, strerror(fault));
    return PYR_OK;
}
