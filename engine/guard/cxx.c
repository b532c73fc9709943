/* What C++ plug-ins need: `new` and `delete` on the rollback heap, and an uncaught exception as the event's failure.
 * The names are those of the Itanium C++ ABI. */
#include "engine/guard/guard.h"

#include <dlfcn.h>

typedef void (*terminate_handler)(void);

struct type_info {
    const void *virtual_table;
    const char *name;
};

struct exception_globals {
    void *caught;
    unsigned uncaught;
};

static struct {
    void *handle;
    terminate_handler terminate;
    unsigned (*read_random_device)(void *);
    void *(*new_one)(size_t), *(*new_array)(size_t);
    void (*delete_one)(void *), (*delete_array)(void *);
} library;

/* A program, or a library such as an allocator, may have replaced it. */
static void *in_force(const char *name)
{
    void *replaced = dlsym(RTLD_DEFAULT, name);
    return replaced ? replaced : dlsym(library.handle, name);
}

char *guard_demangle(const char *symbol)
{
    char *(*demangle)(const char *, char *, size_t *, int *) = library.handle ? in_force("__cxa_demangle") : NULL;
    return demangle ? demangle(symbol, NULL, NULL, NULL) : NULL;
}

void guard_forget_exceptions(void)
{
    struct exception_globals *(*globals)(void) = library.handle ? in_force("__cxa_get_globals") : NULL;
    if (globals && address_is_planned(globals()->caught))
        *globals() = (struct exception_globals){0};
}

static void terminate(void)
{
    struct rank *rank = guard_running;
    if (!rank) {
        library.terminate();
        return;
    }
    guard_leave();
    const struct type_info *(*current_type)(void) = in_force("__cxa_current_exception_type");
    char name[256] = "";
    if (current_type()) {
        g_autofree char *demangled = guard_demangle(current_type()->name);
        g_strlcpy(name, demangled ? demangled : current_type()->name, sizeof name);
    }
    if (*name)
        fw_fail(&rank->view, "threw %s, which nothing caught", name);
    fw_fail(&rank->view, "called std::terminate");
}

void guard_adopt_cxx_library(void *handle)
{
    library.handle = handle;
    library.new_one = in_force("_Znwm");
    library.new_array = in_force("_Znam");
    library.delete_one = in_force("_ZdlPv");
    library.delete_array = in_force("_ZdaPv");
    library.read_random_device = in_force("_ZNSt13random_device9_M_getvalEv");
    terminate_handler (*set_terminate)(terminate_handler) = in_force("_ZSt13set_terminatePFvvE");
    library.terminate = set_terminate(terminate);
}

static void *new_one(size_t size)
{
    void *block = guard_allocate(size);
    return block ? block : library.new_one(size);
}

static void *new_array(size_t size)
{
    void *block = guard_allocate(size);
    return block ? block : library.new_array(size);
}

/* These serve the forms that are also given the size. */
static void delete_one(void *block)
{
    (guard_owns(block) ? guard_free : library.delete_one)(block);
}

static void delete_array(void *block)
{
    (guard_owns(block) ? guard_free : library.delete_array)(block);
}

static unsigned read_random_device(void *device)
{
    if (guard_optimistic_lp())
        fw_fail(guard_optimistic_lp(),
                "used std::random_device, which cannot be rolled back; seed from fw_random_bits, or pin the LP");
    return library.read_random_device(device);
}

/* Streams that are not in step with stdio keep buffers of their own, where writes could not be refused. */
static bool stay_in_step_with_stdio(void)
{
    return true;
}

/* The other forms of `new` and `delete` are made of these, or of aligned_alloc. */
const struct redirection guard_cxx_redirections[] = {
    REDIRECTION("_Znwm", new_one),
    REDIRECTION("_Znam", new_array),
    REDIRECTION("_ZdlPv", delete_one),
    REDIRECTION("_ZdlPvm", delete_one),
    REDIRECTION("_ZdaPv", delete_array),
    REDIRECTION("_ZdaPvm", delete_array),
    REDIRECTION("_ZNSt13random_device9_M_getvalEv", read_random_device),
    REDIRECTION("_ZNSt8ios_base15sync_with_stdioEb", stay_in_step_with_stdio),
    {0},
};
