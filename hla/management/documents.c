/* The FOM's modules, the MIM and the FDD, as the management object model shows them. */
#include "hla/lifecycle/modules.h"
#include "hla/management/watch.h"

#include <fedwarp/fom_types.h>
#include <fedwarp/fom_write.h>

static bool are_alike(const fom_source *one, const fom_source *other)
{
    return one->size == other->size && memcmp(one->bytes, other->bytes, one->size) == 0;
}

/* A later stage repeats no module of an earlier one, but it may repeat its own. */
static const fom_source *module_at(const struct stage *stage, size_t *index, const fom_source *skipped)
{
    const fom_source *found = stage->earlier ? module_at(stage->earlier, index, skipped) : NULL;
    for (const fom_source *module = stage->modules; !found && module < stage->modules + stage->count; module++) {
        const fom_source *first = stage->modules;
        while (first != module && !are_alike(first, module))
            first++;
        found = first == module && module != skipped && (*index)-- == 0 ? module : NULL;
    }
    return found;
}

const fom_source *documents_mim(const fw_lp *lp)
{
    static const char mark[] = "HLAfederationName";
    const fom_class *class = management_class(lp, FOM_OBJECT, FEDERATION_PATH);
    const fom_member *name = class ? fom_find_member(class, mark) : NULL;
    const fom_source *module = NULL;
    for (size_t i = 0; name && fom_is_declared(name->entry); i++) {
        module = module_at(federation_of(lp)->stage, &(size_t){i}, NULL);
        if (!module || memmem(module->bytes, module->size, mark, strlen(mark)))
            break;
    }
    return module;
}

const fom_source *documents_federation_module(const fw_lp *lp, size_t index)
{
    return module_at(federation_of(lp)->stage, &index, documents_mim(lp));
}

const fom_source *documents_federate_module(const fw_lp *lp, size_t index)
{
    uint64_t place = index <= UINT32_MAX ? books_read(lp, ROW_WATCH, WATCH_MODULE, (uint32_t)index, 0) : 0;
    return place ? documents_federation_module(lp, place - 1) : NULL;
}

static bool is_noted(const fw_lp *lp, const fom_source *module)
{
    const fom_source *noted;
    for (size_t i = 0; (noted = documents_federate_module(lp, i)) && noted != module; i++)
        continue;
    return noted;
}

void documents_note_modules(fw_lp *lp, const fom_source *modules, size_t count)
{
    uint32_t noted = 0;
    for (const fom_source *brought = modules; count--; brought++) {
        const fom_source *kept;
        size_t place = 0;
        while ((kept = documents_federation_module(lp, place++)))
            if (are_alike(kept, brought))
                break;
        if (kept && !is_noted(lp, kept))
            books_edit(lp, ROW_WATCH, WATCH_MODULE, noted++)->words[0] = place;
    }
}

void put_module(struct bulletin *bulletin, const fom_source *module)
{
    const char *bytes = module->bytes;
    bool is_wide = module->size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0);
    const char *encoding = is_wide ? "UTF-16" : g_utf8_validate_len(bytes, module->size, NULL) ? "UTF-8" : "ISO-8859-1";
    g_autofree char *text = g_convert(bytes, (gssize)module->size, "UTF-8", encoding, NULL, NULL, NULL);
    put_text(bulletin, text);
}

static bool is_of_2025(const fw_lp *lp)
{
    return fom_find_type(federation_of(lp)->fom, "HLAargumentType");
}

static void put_model(struct bulletin *bulletin, const fom_model *model, fom_edition edition)
{
    g_autofree char *changes = NULL, *error = NULL;
    g_autofree char *text = fom_write_xml(model, edition, true, &changes, &error);
    put_text(bulletin, text);
}

void put_fdd(const fw_lp *lp, struct bulletin *bulletin)
{
    put_model(bulletin, federation_of(lp)->fom, is_of_2025(lp) ? FOM_2025 : FOM_2010);
}

/* A model of an empty module has only what the standard predefines. */
void put_mim(const fw_lp *lp, struct bulletin *bulletin)
{
    if (documents_mim(lp)) {
        put_module(bulletin, documents_mim(lp));
        return;
    }
    const char *empty = is_of_2025(lp) ? "<objectModel xmlns='http://standards.ieee.org/IEEE1516-2025'/>"
                                       : "<objectModel xmlns='http://standards.ieee.org/IEEE1516-2010'/>";
    g_autofree char *error = NULL;
    fom_model *model = fom_load(&(fom_source){"HLAstandardMIM", empty, strlen(empty)}, 1, &error);
    put_model(bulletin, model, is_of_2025(lp) ? FOM_2025 : FOM_2010);
    fom_free(model);
}
