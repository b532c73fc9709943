/* A read depends only on the file and the cursor, so there is nothing to undo. All of a rank's files share one cache of
 * fixed size; a mapping would count as the rank's memory for as much of the file as was read. */
#include "engine/checkpoint/facts.h"
#include "engine/collective.h"
#include "engine/digest.h"
#include "engine/setup.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Small blocks keep a miss cheap when thousands of LPs read at different places. */
enum { BLOCK_BYTES = 8192, CACHED_BLOCKS = 512 };

struct block {
    const fw_input *input;
    uint64_t number;
    char bytes[BLOCK_BYTES + 1]; /* a zero follows what was read */
};

struct inputs {
    GHashTable *by_path;
    struct block blocks[CACHED_BLOCKS];
};

struct fw_input {
    char *path;
    int file;
    uint64_t size;
    struct block *blocks;
    uint64_t first_block; /* spreads the files over the cache */
    GString *line;
};

static void close_input(gpointer pointer)
{
    fw_input *input = pointer;
    if (input->file >= 0)
        close(input->file);
    g_string_free(input->line, true);
    g_free(input->path);
}

static void free_inputs(void *pointer)
{
    g_hash_table_destroy(((struct inputs *)pointer)->by_path);
    g_free(pointer);
}

static struct inputs *inputs_of(fw_setup *setup)
{
    if (!setup->inputs) {
        setup->inputs = g_new0(struct inputs, 1);
        setup->inputs->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, close_input);
        fw_setup_keep(setup, setup->inputs, free_inputs);
    }
    return setup->inputs;
}

static void open_on_all_ranks(fw_setup *setup, fw_input *input)
{
    struct stat status;
    input->file = open(input->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* or a pipe would wait for its writer */
    if (input->file < 0 || fstat(input->file, &status) != 0)
        fw_setup_fail(setup, "cannot read the input %s: %s", input->path, g_strerror(errno));
    else if (!S_ISREG(status.st_mode))
        fw_setup_fail(setup, "cannot read the input %s: it is not a regular file", input->path);
    else
        input->size = (uint64_t)status.st_size;
    if (setup_agree(setup) && collective_max(setup->transport, input->size) != input->size)
        fw_setup_fail(setup, "the input %s is not the same size on all ranks", input->path);
}

const fw_input *fw_input_open(fw_setup *setup, const char *path)
{
    if (!path)
        fw_setup_fail(setup, "no path was given for an input file");
    if (!path || setup->error)
        return NULL;
    struct inputs *inputs = inputs_of(setup);
    g_autofree char *whole = layer_path(setup, path);
    fw_input *input = g_hash_table_lookup(inputs->by_path, whole);
    if (!input) {
        input = fw_setup_allocate(setup, sizeof *input);
        *input = (fw_input){.path = g_steal_pointer(&whole), .blocks = inputs->blocks, .line = g_string_new(NULL)};
        input->first_block = g_str_hash(input->path);
        g_hash_table_insert(inputs->by_path, input->path, input);
        open_on_all_ranks(setup, input);
    }
    return setup->error ? NULL : input;
}

static int compare_inputs(gconstpointer left, gconstpointer right)
{
    return strcmp(((const fw_input *)left)->path, ((const fw_input *)right)->path);
}

void inputs_add_facts(fw_setup *setup)
{
    enum { PART_BYTES = 64 << 10 };
    char part[PART_BYTES];
    g_autoptr(GList) all =
        g_list_sort(setup->inputs ? g_hash_table_get_values(setup->inputs->by_path) : NULL, compare_inputs);
    for (const GList *one = all; one; one = one->next) {
        const fw_input *input = one->data;
        uint64_t hash = 0, size = 0;
        for (ssize_t got; (got = TEMP_FAILURE_RETRY(pread(input->file, part, PART_BYTES, (off_t)size))) > 0;
             size += (uint64_t)got)
            hash = digest_add(hash, part, (size_t)got);
        facts_add_file(setup, "the input", input->path, size, hash);
    }
}

const char *fw_input_path(const fw_input *input)
{
    return input->path;
}

uint64_t fw_input_size(const fw_input *input)
{
    return input->size;
}

/* The bytes from `offset`, which lies in the file, to the end of their block. */
static const char *bytes_at(fw_lp *lp, const fw_input *input, uint64_t offset, size_t *count)
{
    uint64_t number = offset / BLOCK_BYTES, start = number * BLOCK_BYTES;
    size_t size = MIN(input->size - start, BLOCK_BYTES);
    struct block *block = &input->blocks[(input->first_block + number) % CACHED_BLOCKS];
    if (block->input != input || block->number != number) {
        block->input = NULL; /* the event may be abandoned halfway */
        ssize_t got = TEMP_FAILURE_RETRY(pread(input->file, block->bytes, size, (off_t)start));
        if (got != (ssize_t)size)
            fw_fail(lp, "cannot read the input %s: %s", input->path,
                    got < 0 ? g_strerror(errno) : "it has become shorter during the run");
        block->bytes[size] = '\0';
        block->number = number;
        block->input = input;
    }
    *count = size - (offset - start);
    return block->bytes + (offset - start);
}

static void need_input(fw_lp *lp, const fw_input *input)
{
    if (!input)
        fw_fail(lp, "cannot read from an input that is NULL; open it with fw_input_open at set-up");
}

size_t fw_input_read(fw_lp *lp, const fw_input *input, fw_cursor *cursor, void *bytes, size_t size)
{
    need_input(lp, input);
    size_t done = 0;
    for (size_t count; done < size && cursor->offset < input->size; done += count, cursor->offset += count) {
        const char *from = bytes_at(lp, input, cursor->offset, &count);
        count = MIN(count, size - done);
        memcpy((char *)bytes + done, from, count);
    }
    return done;
}

/* Moves past `text` if it comes next. It must not lie across two blocks. */
static bool skip(fw_lp *lp, const fw_input *input, fw_cursor *cursor, const char *text)
{
    size_t count, size = strlen(text);
    bool found = cursor->offset < input->size && strncmp(bytes_at(lp, input, cursor->offset, &count), text, size) == 0;
    cursor->offset += found ? size : 0;
    return found;
}

const char *fw_input_line(fw_lp *lp, const fw_input *input, fw_cursor *cursor)
{
    need_input(lp, input);
    if (cursor->offset == 0)
        skip(lp, input, cursor, "\uFEFF");
    if (cursor->offset >= input->size)
        return NULL;
    cursor->line++;
    g_string_truncate(input->line, 0);
    for (size_t count = 0, length = 0; length == count && cursor->offset < input->size; cursor->offset += length) {
        const char *bytes = bytes_at(lp, input, cursor->offset, &count);
        length = strcspn(bytes, "\r\n");
        bool has_zero = length < count && !bytes[length];
        if (has_zero || input->line->len + length > FW_MAX_LINE)
            fw_fail(lp, "%s:%" G_GUINT64_FORMAT ": %s", input->path, cursor->line,
                    has_zero ? "this line holds a zero byte; save the file as UTF-8 text"
                             : "this line is longer than the limit of 16 MiB");
        g_string_append_len(input->line, bytes, (gssize)length);
    }
    skip(lp, input, cursor, "\r");
    skip(lp, input, cursor, "\n");
    return input->line->str;
}
