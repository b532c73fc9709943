/* A plug-in whose main loops go wrong. A teller sends a word for each time. A sinner commits its sin at the first grant
 * that comes without one, which only speculation can bring about before the teller falls silent. */
#include <fedwarp/hla.h>
#include <stdio.h>

enum sin { NONE, CRASH, FAIL, SPIN, RECURSE, BIG_ARRAY, SLIGHTLY_BIG_ARRAY, UNINITIALISED, WRITE_GLOBAL };

struct parameters {
    int sin;
    double silent_from;
    const char *diary;
    fom_handle word;
};

static const fw_option options[] = {
    {"sin", FW_CHOICE, offsetof(struct parameters, sin), "none",
     .choices = "none|crash|fail|spin|recurse|big-array|slightly-big-array|uninitialised|write-global"},
    {"silent-from", FW_REAL, offsetof(struct parameters, silent_from), "1e9"},
    {"diary", FW_TEXT, offsetof(struct parameters, diary)},
    {0},
};

struct listener {
    double granted, heard;
};

static volatile int global;

static void prepare(hla_federation *federation, void *parameters)
{
    ((struct parameters *)parameters)->word = hla_need_class(federation, FOM_INTERACTION, "Word");
}

static void grant(fw_lp *lp, fw_time time)
{
    ((struct listener *)lp->state)->granted = time.real;
}

static void receive(fw_lp *lp, hla_interaction_class class, const hla_message *message)
{
    (void)class;
    ((struct listener *)lp->state)->heard = message->time.real;
}

static void advance(fw_lp *lp, double time)
{
    HLA_CHECK(lp, hla_time_advance_request(lp, fw_real(time)));
    while (((struct listener *)lp->state)->granted < time)
        HLA_CHECK(lp, hla_evoke_callback(lp, NULL));
}

static void tell(fw_lp *lp)
{
    const struct parameters *parameters = lp->parameters;
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_publish_interaction_class(lp, parameters->word));
    HLA_CHECK(lp, hla_enable_time_regulation(lp, fw_real(1)));
    HLA_CHECK(lp, hla_evoke_callback(lp, NULL));
    for (int step = 1; step < parameters->silent_from; step++) {
        fw_time time = fw_real(step);
        HLA_CHECK(lp, hla_send_interaction(lp, parameters->word, NULL, 0, HLA_NO_TAG, &time, NULL));
        advance(lp, step);
    }
}

__attribute__((noinline)) static int use_stack(size_t bytes, int times)
{
    volatile char array[bytes];
    array[0] = (char)times;
    return (times > 1 ? use_stack(bytes, times - 1) : 0) + array[0];
}

__attribute__((noinline)) static int read_uninitialised(void)
{
    volatile int array[64];
    return array[3]; // NOLINT(clang-analyzer-core.uninitialized.UndefReturn)
}

static void commit_sin(fw_lp *lp, enum sin sin)
{
    if (sin == CRASH)
        *(volatile int *)(uintptr_t)(global + 8) = 1;
    if (sin == FAIL)
        fw_fail(lp, "heard nothing");
    while (sin == SPIN && !global)
        continue;
    if (sin >= RECURSE && sin <= SLIGHTLY_BIG_ARRAY)
        use_stack(sin == RECURSE ? 100 : sin == BIG_ARRAY ? 3 << 20 : 270 << 10, sin == RECURSE ? 1 << 30 : 1);
    if (sin == UNINITIALISED)
        fw_print(lp, "%d\n", read_uninitialised());
    if (sin == WRITE_GLOBAL)
        global = 0;
}

static void listen(fw_lp *lp)
{
    const struct parameters *parameters = lp->parameters;
    char buffer[BUFSIZ];
    FILE *diary = parameters->diary ? fopen(parameters->diary, "w") : NULL;
    if (diary)
        setvbuf(diary, buffer, _IOFBF, sizeof buffer);
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_subscribe_interaction_class(lp, parameters->word));
    HLA_CHECK(lp, hla_enable_time_constrained(lp));
    HLA_CHECK(lp, hla_evoke_callback(lp, NULL));
    for (int step = 1; step <= 5; step++) {
        advance(lp, step);
        double heard = ((struct listener *)lp->state)->heard;
        if (heard < step)
            commit_sin(lp, parameters->sin);
        if (diary)
            fprintf(diary, "%g ", heard);
    }
    if (diary)
        fclose(diary);
}

#define FEDERATE(title, loop)                                                                                 \
    {                                                                                                         \
        .name = (title), .state_size = sizeof(struct listener), .parameters_size = sizeof(struct parameters), \
        .options = options, .prepare = prepare, .main_loop = (loop), .time_advance_grant = grant,             \
        .receive_interaction = receive                                                                        \
    }

static const hla_federate_type teller = FEDERATE("teller", tell), sinner = FEDERATE("sinner", listen);
HLA_FEDERATES(&teller, &sinner);
