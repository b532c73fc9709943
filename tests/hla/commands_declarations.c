/* The commands that publish, subscribe and register. */
#include "tests/hla/commands_table.h"

#include <glib.h>

static hla_status declare_directed(struct call *call)
{
    const fom_class *classes[LINE_ITEMS];
    hla_interaction_class handles[LINE_ITEMS];
    size_t count = line_directed_classes(call->line, classes);
    for (size_t i = 0; i < count; i++)
        handles[i] = classes[i]->handle;
    const char *verb = call->line->verb;
    hla_object_class target = world_class(call->line->subject)->handle;
    if (is(verb, "publish"))
        return hla_publish_object_class_directed_interactions(call->lp, target, handles, count);
    if (*verb != 'u')
        return hla_subscribe_object_class_directed_interactions(call->lp, target, handles, count, is(verb, "overhear"));
    return (is(verb, "unpublish")
                ? hla_unpublish_object_class_directed_interactions
                : hla_unsubscribe_object_class_directed_interactions)(call->lp, target, count ? handles : NULL, count);
}

static hla_status declare_with_regions(struct call *call)
{
    const struct line *line = call->line;
    const fom_class *class = world_class(line->subject);
    bool undoes = is(line->verb, "unsubscribe"), is_active = is(line->verb, "subscribe");
    size_t count = call->pairs->region_count;
    if (class->kind == FOM_INTERACTION)
        return undoes ? hla_unsubscribe_interaction_class_with_regions(call->lp, class->handle, *call->regions, count)
                      : hla_subscribe_interaction_class_with_regions(call->lp, class->handle, *call->regions, count,
                                                                     is_active);
    return undoes ? hla_unsubscribe_object_class_attributes_with_regions(call->lp, class->handle, call->pairs,
                                                                         line->pair_count)
                  : hla_subscribe_object_class_attributes_with_regions(call->lp, class->handle, call->pairs,
                                                                       line->pair_count, is_active, line->rate);
}

static hla_status declare(struct call *call)
{
    static const struct {
        const char *verb;
        hla_status (*interaction)(fw_lp *, hla_interaction_class);
        hla_status (*attributes)(fw_lp *, hla_object_class, const hla_attribute *, size_t);
        hla_status (*whole_class)(fw_lp *, hla_object_class);
    } services[] = {
        {"publish", hla_publish_interaction_class, hla_publish_object_class_attributes},
        {"unpublish", hla_unpublish_interaction_class, hla_unpublish_object_class_attributes,
         hla_unpublish_object_class},
        {"subscribe", hla_subscribe_interaction_class, hla_subscribe_object_class_attributes},
        {"listen", hla_subscribe_interaction_class_passively, hla_subscribe_object_class_attributes_passively},
        {"unsubscribe", hla_unsubscribe_interaction_class, hla_unsubscribe_object_class_attributes,
         hla_unsubscribe_object_class}};
    const struct line *line = call->line;
    const fom_class *class = world_class(line->subject);
    if (line->directed)
        return declare_directed(call);
    if (line->pair_count)
        return declare_with_regions(call);
    if (line->rate)
        return hla_subscribe_object_class_attributes_with_rate(call->lp, class->handle, call->handles, line->count,
                                                               is(line->verb, "subscribe"), line->rate);
    size_t row = 0;
    while (!is(line->verb, services[row].verb))
        row++;
    if (class->kind == FOM_INTERACTION)
        return services[row].interaction(call->lp, class->handle);
    if (services[row].whole_class && !line->count)
        return services[row].whole_class(call->lp, class->handle);
    return services[row].attributes(call->lp, class->handle, call->handles, line->count);
}

static hla_status register_instance(struct call *call)
{
    const struct line *line = call->line;
    hla_object_class class = world_class(line->subject)->handle;
    hla_instance instance;
    hla_status status = line->pair_count
                            ? hla_register_object_instance_with_regions(call->lp, class, call->pairs, line->pair_count,
                                                                        line->name, &instance)
                            : hla_register_object_instance_with_name(call->lp, class, line->name, &instance);
    if (status == HLA_OK)
        line_append(call->answer, "%s", world_instance_name(instance).text);
    return status;
}

static hla_status query_rate(struct call *call)
{
    const struct line *line = call->line;
    double rate = -1;
    hla_status status = line->rate ? hla_get_update_rate_value(call->lp, line->rate, &rate)
                                   : hla_get_update_rate_value_for_attribute(call->lp, world_instance(line->subject),
                                                                             *call->handles, &rate);
    line_append(call->answer, "%g", rate);
    return status;
}

const struct command declaration_commands[] = {{"publish", declare},
                                               {"unpublish", declare},
                                               {"subscribe", declare},
                                               {"listen", declare},
                                               {"unsubscribe", declare},
                                               {"overhear", declare_directed},
                                               {"register", register_instance},
                                               {"rate", query_rate},
                                               {0}};
