/* The plug-ins that this process has loaded: their globals, their code, and the library calls that they make. */
#ifndef ENGINE_GUARD_PLUGINS_H
#define ENGINE_GUARD_PLUGINS_H

#include <stdbool.h>

/* Takes a handle from dlopen, and redirects its calls. Each needs a release before dlclose. */
void guard_adopt_plugin(void *handle);
void guard_release_plugin(void *handle);

extern bool guard_globals_are_locked;
void guard_lock_globals(bool locked);

/* As in "the global 'count' of model.so"; NULL if the address is in no plug-in's globals. */
char *guard_describe_global(const void *address);

/* May be called from a signal handler. */
bool guard_is_plugin_code(const void *address);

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

/* NULL if it is not the mangled name of a C++ variable or type. */
char *guard_demangle(const char *symbol);

#endif
