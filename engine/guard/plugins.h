/* The plug-ins that this process has loaded: their globals, their code, and the library calls that they make. */
#ifndef ENGINE_GUARD_PLUGINS_H
#define ENGINE_GUARD_PLUGINS_H

#include <stdbool.h>
#include <stdint.h>

/* In place of dlopen and dlclose. A plug-in's calls are redirected. */
void *guard_load_plugin(const char *path);
void guard_unload_plugin(void *handle);

/* Whether the object that is loaded with this base address is a plug-in. */
bool guard_is_plugin(uintptr_t base);

extern bool guard_globals_are_locked;
void guard_lock_globals(bool locked);

/* As in "the global 'count' of model.so"; NULL if the address is in no plug-in's globals. */
char *guard_describe_global(const void *address);

/* Barred code faults when it is run. These two may be called from a signal handler. */
void guard_bar_code(bool barred);
bool guard_is_barred_code(const void *address);

/* A function that takes the place of a library's in every plug-in. A table of them ends with an empty one. */
struct redirection {
    const char *name;
    void (*replacement)(void);
};

#define REDIRECTION(name, replacement)      \
    {                                       \
        name, (void (*)(void))(replacement) \
    }

/* The body of a variadic replacement: returns `call`, in which `arguments` are those after `last`. */
#define RETURN_WITH_ARGUMENTS(last, call) \
    va_list arguments;                    \
    va_start(arguments, last);            \
    int result = call;                    \
    va_end(arguments);                    \
    return result

extern const struct redirection guard_redirections[], guard_cxx_redirections[], guard_refusals[];

/* Takes the handle of the C++ library, which must stay loaded. */
void guard_adopt_cxx_library(void *handle);

/* Call when a callback was abandoned, perhaps while it was handling exceptions. */
void guard_forget_exceptions(void);

/* NULL if it is not the mangled name of a C++ variable or type. */
char *guard_demangle(const char *symbol);

#endif
