/* LPs that keep pointers to all that they can reach, and as much in their heaps as they are told to. */
#include <fedwarp/engine.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NONE, LIBRARY, FUNCTION, IN_HEAP, IN_TIMER };

struct options {
    int64_t lps, heap_bytes, stray_at;
    int stray;
    const char *motto, *file;
};

struct shared {
    const struct options *options;
    const char *text; /* of the file */
    const fw_input *input;
    int *allocated;
    char *from_library;
};

struct hoarder {
    uint64_t count, *own_count;
    fw_lp *lp;
    const struct shared *shared;
    struct shared copy;
    const char *constant;
    uint64_t (*step)(uint64_t);
    uint64_t *heap;
    const void *stray;
    double (*stray_function)(double);
};

static uint64_t triple(uint64_t count)
{
    return 3 * count + 1;
}

static void stray(fw_lp *lp, struct hoarder *self)
{
    const char *foreign = self->shared->from_library;
    int where = self->shared->options->stray;
    if (where == LIBRARY)
        self->stray = foreign;
    else if (where == FUNCTION)
        self->stray_function = cbrt;
    else if (where == IN_HEAP)
        self->stray = memcpy(malloc(sizeof foreign), &foreign, sizeof foreign);
    else if (where == IN_TIMER)
        fw_timer_set(lp, fw_real(1e9), 0, &foreign, sizeof foreign);
}

static void event(fw_lp *lp, const fw_event *arrival __attribute__((unused)))
{
    struct hoarder *self = lp->state;
    const struct options *options = self->copy.options;
    *self->own_count = self->step(self->count) + (uint64_t)*self->shared->allocated + *self->heap;
    if (lp->id == 1)
        fw_print(self->lp, "%s %s %.4s %ju %ju\n", self->constant, options->motto, self->copy.text,
                 (uintmax_t)fw_input_size(self->copy.input), (uintmax_t)self->count);
    if (lp->now.real == (double)options->stray_at)
        stray(lp, self);
    fw_timer_set(lp, fw_after(lp, 1), 0, NULL, 0);
}

static void start(fw_lp *lp)
{
    struct hoarder *self = lp->state;
    const struct shared *shared = lp->parameters;
    size_t words = 1 + (size_t)shared->options->heap_bytes / sizeof *self->heap;
    *self =
        (struct hoarder){0, &self->count, lp, shared, *shared, "constant", triple, malloc(words * sizeof *self->heap)};
    self->copy.from_library = NULL;
    for (size_t i = 0; i < words; i++)
        self->heap[i] = i + lp->id;
    event(lp, NULL);
}

static void setup(fw_setup *run, const void *values)
{
    const struct options *options = values;
    struct shared *shared = fw_setup_allocate(run, sizeof *shared);
    size_t size;
    *shared = (struct shared){options, fw_setup_read_file(run, "the text", options->file, &size),
                              fw_input_open(run, options->file), malloc(sizeof(int)), realpath(".", NULL)};
    *shared->allocated = 7;
    fw_setup_keep(run, shared->from_library, free);
    fw_add_lps(run, &(fw_lp_type){"hoarder", sizeof(struct hoarder), start, event}, "hoarders", options->lps, shared);
}

#define FIELD(name) offsetof(struct options, name)

static const fw_option options[] = {
    {"lps", FW_INTEGER, FIELD(lps), "5", "how many"},
    {"heap-bytes", FW_BYTES, FIELD(heap_bytes), "0", "of each"},
    {"motto", FW_TEXT, FIELD(motto), "motto", "to print"},
    {"file", FW_TEXT, FIELD(file), "hoard.txt", "to read"},
    {"stray", FW_CHOICE, FIELD(stray), "none", "a pointer that cannot be saved",
     .choices = "none|library|function|heap|timer"},
    {"stray-at", FW_INTEGER, FIELD(stray_at), "0", "from this time on"},
    {0},
};

FW_MODEL(.name = "hoarder", .options = options, .options_size = sizeof(struct options), .setup = setup, .end = "10");
