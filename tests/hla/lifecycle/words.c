#include "tests/hla/lifecycle/words.h"

#include "tests/hla/commands.h"

#include <glib.h>

/* ---- Callbacks ---- */

void words_tell(fw_lp *lp, const char *format, ...)
{
    char text[LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    ((const struct company *)lp->parameters)->direct(lp, text);
}

static void dropped(fw_lp *lp, const char *fault)
{
    words_tell(lp, "dropped %s", fault);
}

static void expelled(fw_lp *lp, const char *reason)
{
    words_tell(lp, "expelled %s", reason);
}

static void federations(fw_lp *lp, const hla_federation_execution *executions, size_t count)
{
    const char *time = lp->time_type == FW_INT64 ? "HLAinteger64Time" : "HLAfloat64Time";
    if (count > 1 || (count && !is(executions->logical_time_implementation, time)))
        fw_fail(lp, "the report of %zu federations is wrong", count);
    words_tell(lp, "federations %s", count ? executions->name : "none");
}

static void members(fw_lp *lp, const char *federation, const hla_federation_execution_member *list, size_t count)
{
    char text[LINE_BYTES] = "";
    for (size_t i = 0; i < count; i++)
        line_append(text, " %s=%s", list[i].name, list[i].type);
    words_tell(lp, "members %s%s", federation, text);
}

static void missing(fw_lp *lp, const char *federation)
{
    words_tell(lp, "missing %s", federation);
}

void words_adapt(hla_federate_type *type)
{
    type->connection_lost = dropped;
    type->federate_resigned = expelled;
    type->report_federation_executions = federations;
    type->report_federation_execution_members = members;
    type->report_federation_execution_does_not_exist = missing;
}

/* ---- Modules ---- */

#define MODULE(tables) "<objectModel>" tables "</objectModel>"
#define MODULE_2025(tables) "<objectModel xmlns='http://standards.ieee.org/IEEE1516-2025'>" tables "</objectModel>"
#define CLASS(name, body) "<objectClass name='" name "'>" body "</objectClass>"
#define TOP(body) "<objects>" CLASS("Top", body) "</objects>"
#define NOTE(body) "<interactions><interactionClass name='Note'>" body "</interactionClass></interactions>"
#define AREA "<dimensions><dimension name='Area' upperBound='9'/></dimensions>"

static const char *const modules[][2] = {
    {"sub", MODULE(TOP(CLASS("Sub", "<attribute name='s'/>")) NOTE("<interactionClass name='Memo'/>"))},
    {"alpha", MODULE("<objects>" CLASS("Alpha", "<attribute name='x'/>") "</objects>")},
    {"clash", MODULE(TOP("<attribute name='z'/>"))},
    {"wider", MODULE_2025(TOP("<attribute name='z'/>"))},
    {"area", MODULE_2025(TOP("<dimensions><dimension>Area</dimension></dimensions>") AREA)},
    {"stays", MODULE("<switches><automaticResignAction resignAction='NoAction'/></switches>")},
    {"manager", MODULE("<objects>" CLASS("HLAmanager", CLASS("HLAfederate", "<attribute name='HLAfederateHandle'/>")) //
                       "</objects>")},
    {"broken", "<objectModel>"},
};

enum { MOST_MODULES = 4 };

static size_t find_modules(const char *names, fom_source *found)
{
    size_t count = 0;
    for (size_t length; names && *names; names += length + (names[length] == ',')) {
        length = strcspn(names, ",");
        found[count] = strncmp(names, "world", length) == 0            ? world_module()
                       : strncmp(names, "HLAstandardMIM", length) == 0 ? (fom_source){"HLAstandardMIM"}
                                                                       : (fom_source){"absent"};
        for (size_t i = 0; i < G_N_ELEMENTS(modules); i++)
            if (strncmp(names, modules[i][0], length) == 0)
                found[count] = (fom_source){modules[i][0], modules[i][1], strlen(modules[i][1])};
        count++;
    }
    return count;
}

/* ---- Commands ---- */

static hla_status directive(fw_lp *lp, const char *word, char *answer)
{
    static const char *const actions[] = {"divest", "delete", "cancel", "delete-divest", "cancel-delete-divest",
                                          "nothing"};
    hla_resign_action action = 0;
    if (!word) {
        hla_status status = hla_get_automatic_resign_directive(lp, &action);
        line_append(answer, "%s", actions[action]);
        return status;
    }
    while (action < G_N_ELEMENTS(actions) && !is(word, actions[action]))
        action++;
    return hla_set_automatic_resign_directive(lp, action);
}

/* The last handle is the attribute's, if the path has one. */
static hla_status look_up(fw_lp *lp, const char *path, fom_handle handles[2])
{
    char class[LINE_BYTES] = "";
    line_append(class, "%.*s", (int)strcspn(path, "/"), path);
    hla_status status = hla_get_object_class_handle(lp, class, &handles[0]);
    handles[1] = handles[0];
    return status || !strchr(path, '/') ? status
                                        : hla_get_attribute_handle(lp, handles[0], strchr(path, '/') + 1, &handles[1]);
}

static hla_status compare_handle(fw_lp *lp, const char *path, char *answer)
{
    fom_handle handles[2] = {0};
    hla_status status = look_up(lp, path, handles);
    const fom_class *old = fom_class_at(world_fom(), FOM_OBJECT, handles[0]);
    line_append(answer, "%s", !old ? "new" : old == world_class(path) ? "same" : "other");
    return status;
}

static hla_status emit(fw_lp *lp, const char *path)
{
    hla_interaction_class class;
    HLA_CHECK(lp, hla_get_interaction_class_handle(lp, path, &class));
    HLA_CHECK(lp, hla_publish_interaction_class(lp, class));
    return hla_send_interaction(lp, class, NULL, 0, HLA_NO_TAG, NULL, NULL);
}

static hla_status sign(fw_lp *lp, const char *path)
{
    fom_handle handles[2];
    hla_instance instance;
    char bytes[LINE_BYTES];
    HLA_CHECK(lp, look_up(lp, path, handles));
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, handles[0], &handles[1], 1));
    HLA_CHECK(lp, hla_register_object_instance(lp, handles[0], &instance));
    size_t size = actor_write_value(bytes, &(fom_member){strchr(path, '/') + 1}, lp->id + 1, 0);
    return hla_update_attribute_values(lp, instance, &(hla_value){handles[1], bytes, size}, 1, HLA_NO_TAG, NULL, NULL);
}

hla_status words_answer(hla_status status, char *answer)
{
    if (status != HLA_OK || !*answer)
        g_strlcpy(answer, hla_status_name(status), LINE_BYTES);
    return status;
}

#define NOT_OURS ((hla_status)-1)

static hla_status run(fw_lp *lp, const struct line *command, char *answer)
{
    const char *verb = command->verb, *subject = command->subject;
    fom_source found[MOST_MODULES] = {0};
    size_t count = find_modules(is(verb, "create") || is(verb, "mim") || is(verb, "enter") ? command->name : "", found);
    hla_federate other = subject ? (hla_federate)(*subject - 'A' + 1) : 0;
    return is(verb, "connect")      ? hla_connect(lp)
           : is(verb, "disconnect") ? hla_disconnect(lp)
           : is(verb, "create")     ? hla_create_federation_execution(lp, subject, found, count)
           : is(verb, "mim")       ? hla_create_federation_execution_with_mim(lp, subject, found + 1, count - 1, *found)
           : is(verb, "destroy")   ? hla_destroy_federation_execution(lp, subject)
           : is(verb, "list")      ? hla_list_federation_executions(lp)
           : is(verb, "members")   ? hla_list_federation_execution_members(lp, subject)
           : is(verb, "enter")     ? hla_join_federation_execution_with_modules(lp, subject, NULL, found, count, NULL)
           : is(verb, "directive") ? directive(lp, subject, answer)
           : is(verb, "expel")     ? hla_force_resignation(lp, other, "unwanted")
           : is(verb, "cut")       ? hla_force_disconnection(lp, other, "cable")
           : !subject              ? NOT_OURS
           : is(verb, "handle")    ? compare_handle(lp, subject, answer)
           : is(verb, "emit")      ? emit(lp, subject)
           : is(verb, "sign")      ? sign(lp, subject)
                                   : NOT_OURS;
}

hla_status words_command(fw_lp *lp, const struct line *command, char *answer)
{
    *answer = '\0';
    hla_status status = run(lp, command, answer);
    return status == NOT_OURS ? command_run(lp, command, answer) : words_answer(status, answer);
}
