/* Calls are redirected by rewriting the slots that the dynamic linker filled, so a plug-in needs no special build. */
#include "engine/guard/plugins.h"

#include "engine/guard/allocation.h"
#include "engine/vector.h"
#include "rollback/heap.h"
#include "rollback/steering.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <gelf.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

struct object {
    void *handle;
    unsigned references;
    const struct link_map *map;
    struct span code, globals, relocated; /* the last is read-only again once the linker has filled it */
};

static VECTOR(struct object) plugins;
bool guard_globals_are_locked;
static volatile bool code_is_barred;

static bool span_has(struct span span, const void *address)
{
    return (uintptr_t)address - (uintptr_t)span.start < span.size;
}

static struct span span_between(uintptr_t start, uintptr_t end)
{
    return (struct span){(void *)start, end > start ? end - start : 0};
}

static int find_segments(struct dl_phdr_info *info, size_t size G_GNUC_UNUSED, void *context)
{
    struct object *object = context;
    if (info->dlpi_addr != object->map->l_addr)
        return false;
    uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE), writable_start = UINTPTR_MAX, writable_end = 0,
              relocated_end = 0;
    for (const ElfW(Phdr) *segment = info->dlpi_phdr; segment < info->dlpi_phdr + info->dlpi_phnum; segment++) {
        uintptr_t start = info->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
        if (segment->p_type == PT_GNU_RELRO) {
            object->relocated = span_between(start & -page, relocated_end = end & -page);
        } else if (segment->p_type == PT_LOAD && segment->p_flags & PF_X) {
            object->code = span_between(start & -page, end);
        } else if (segment->p_type == PT_LOAD && segment->p_flags & PF_W) {
            writable_start = start & -page; /* some linkers put the relocated part in a segment before it */
            writable_end = (end + page - 1) & -page;
        }
    }
    object->globals = span_between(MAX(writable_start, relocated_end), writable_end);
    return true;
}

static struct object object_of(void *handle)
{
    struct object object = {.handle = handle, .references = 1};
    dlinfo(handle, RTLD_DI_LINKMAP, &object.map);
    dl_iterate_phdr(find_segments, &object);
    return object;
}

/* The GNU C library has relocated those that are addresses. */
static uintptr_t dynamic_value(const struct link_map *map, ElfW(Sxword) tag)
{
    for (const ElfW(Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

/* The C++ library calls its own `new` through such a slot too, so that programs can replace it. */
static void redirect_in(const struct link_map *map, ElfW(Sxword) table, ElfW(Sxword) size,
                        const struct redirection *all)
{
    const ElfW(Sym) *symbols = (const void *)dynamic_value(map, DT_SYMTAB);
    const char *names = (const char *)dynamic_value(map, DT_STRTAB);
    const ElfW(Rela) *relocations = (const void *)dynamic_value(map, table);
    for (size_t i = 0; symbols && names && relocations && i < dynamic_value(map, size) / sizeof *relocations; i++) {
        const ElfW(Sym) *symbol = &symbols[ELF64_R_SYM(relocations[i].r_info)];
        for (const struct redirection *one = all; symbol->st_name && one->name; one++)
            if ((symbol->st_shndx == SHN_UNDEF || all == guard_cxx_redirections) &&
                strcmp(names + symbol->st_name, one->name) == 0)
                *(void (**)(void))(map->l_addr + relocations[i].r_offset) = one->replacement;
    }
}

/* A plug-in with a C++ library of its own inside needs no more than its calls to malloc redirected. */
static void redirect(const struct object *object, bool uses_cxx_library)
{
    mprotect(object->relocated.start, object->relocated.size, PROT_READ | PROT_WRITE);
    const struct redirection *tables[] = {guard_redirections, guard_refusals, guard_cxx_redirections};
    for (size_t i = 0; i < G_N_ELEMENTS(tables) - !uses_cxx_library; i++) {
        redirect_in(object->map, DT_RELA, DT_RELASZ, tables[i]);
        redirect_in(object->map, DT_JMPREL, DT_PLTRELSZ, tables[i]);
    }
    mprotect(object->relocated.start, object->relocated.size, PROT_READ);
}

/* Strings, streams, exceptions and `new` itself do their allocating and printing in there. Returns false if it is not
 * loaded. */
static bool redirect_cxx_library(void)
{
    static void *handle;
    if (handle || !(handle = dlopen("libstdc++.so.6", RTLD_NOW | RTLD_NOLOAD)))
        return handle;
    struct object library = object_of(handle);
    guard_adopt_cxx_library(handle);
    redirect(&library, true);
    return true;
}

static struct object *plugin_with(const void *handle)
{
    for (uint32_t i = 0; i < plugins.count; i++)
        if (plugins.items[i].handle == handle)
            return &plugins.items[i];
    return NULL;
}

/* The place follows from the name, so that pointers to a plug-in's functions and constants outlast the process. */
static void *open_in_place(const char *path)
{
    enum { PLACE_BYTES = 1 << 28 };
    g_autofree char *name = g_path_get_basename(path);
    size_t place = 1 + g_str_hash(name) % (ZONE_BYTES / PLACE_BYTES - 1);
    GArray *reserved = steering_begin(zone_start(ZONE_PLUGINS) + place * PLACE_BYTES);
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    steering_end(reserved);
    return handle;
}

/* The C++ library is redirected first if it is there, so that the plug-in's constructors use the prepared heap. */
void *guard_load_plugin(const char *path)
{
    guard_lock_globals(false);
    redirect_cxx_library();
    guard_begin_preparing();
    void *handle = open_in_place(path);
    guard_end_preparing();
    struct object *known = plugin_with(handle);
    if (known) {
        known->references++;
    } else if (handle) {
        struct object object = object_of(handle);
        *vector_push(&plugins) = object;
        redirect(&object, redirect_cxx_library());
    }
    return handle;
}

void guard_unload_plugin(void *handle)
{
    struct object *plugin = plugin_with(handle);
    guard_lock_globals(false);
    if (plugin && --plugin->references == 0)
        *plugin = plugins.items[--plugins.count];
    dlclose(handle);
}

bool guard_is_plugin(uintptr_t base)
{
    for (uint32_t i = 0; i < plugins.count; i++)
        if (plugins.items[i].map->l_addr == base)
            return true;
    return false;
}

void guard_lock_globals(bool locked)
{
    if (locked == guard_globals_are_locked)
        return;
    int protection = PROT_READ | (locked ? 0 : PROT_WRITE);
    for (uint32_t i = 0; i < plugins.count; i++)
        mprotect(plugins.items[i].globals.start, plugins.items[i].globals.size, protection);
    guard_protect_prepared(protection);
    guard_globals_are_locked = locked;
}

void guard_bar_code(bool barred)
{
    for (uint32_t i = 0; barred != code_is_barred && i < plugins.count; i++)
        mprotect(plugins.items[i].code.start, plugins.items[i].code.size, PROT_READ | (barred ? 0 : PROT_EXEC));
    code_is_barred = barred;
}

bool guard_is_barred_code(const void *address)
{
    for (uint32_t i = 0; code_is_barred && i < plugins.count; i++)
        if (span_has(plugins.items[i].code, address))
            return true;
    return false;
}

/* Static variables are only in the file's full table of symbols, which is not loaded. */
static char *variable_in(Elf *file, uintptr_t offset)
{
    GElf_Shdr header;
    GElf_Sym symbol;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file, section)) && gelf_getshdr(section, &header);) {
        Elf_Data *symbols =
            header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM ? elf_getdata(section, NULL) : NULL;
        for (int i = 0; symbols && gelf_getsym(symbols, i, &symbol); i++)
            if (GELF_ST_TYPE(symbol.st_info) == STT_OBJECT && offset - symbol.st_value < symbol.st_size)
                return g_strdup(elf_strptr(file, header.sh_link, symbol.st_name));
    }
    return NULL;
}

static char *describe_variable(const struct object *plugin, const void *address)
{
    elf_version(EV_CURRENT);
    int descriptor = open(plugin->map->l_name, O_RDONLY | O_CLOEXEC);
    Elf *file = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    g_autofree char *symbol = variable_in(file, (uintptr_t)address - plugin->map->l_addr);
    elf_end(file);
    close(descriptor);

    g_autofree char *name = g_path_get_basename(plugin->map->l_name);
    if (!symbol)
        return g_strdup_printf("a global of %s, which has no symbols to name it by", name);
    symbol[strcspn(symbol, ".")] = '\0'; /* compilers number the statics of functions */
    g_autofree char *demangled = g_str_has_prefix(symbol, "_Z") ? guard_demangle(symbol) : NULL;
    return g_strdup_printf("the global '%s' of %s", demangled ? demangled : symbol, name);
}

char *guard_describe_global(const void *address)
{
    for (uint32_t i = 0; i < plugins.count; i++)
        if (span_has(plugins.items[i].globals, address))
            return describe_variable(&plugins.items[i], address);
    return NULL;
}
