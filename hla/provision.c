#include "hla/provision.h"

#include "hla/objects.h"
#include "hla/ownership/home.h"
#include "hla/ownership/service.h"
#include "hla/retraction.h"
#include "hla/routes.h"

static void request(fw_lp *lp, struct share share, hla_bytes tag)
{
    struct letter letter = letter_about(lp, REQUEST, share);
    letter.tag = tag;
    if (share.bits)
        letter_send(lp, registrar_of(share.instance), letter);
}

hla_status hla_request_attribute_value_update(fw_lp *lp, hla_instance instance, const hla_attribute *attributes,
                                              size_t count, hla_bytes tag)
{
    static const struct ownership_service service = {request};
    return ownership_serve(lp, &service, (struct attribute_set){instance, attributes, count}, tag);
}

hla_status hla_request_class_attribute_value_update(fw_lp *lp, hla_object_class object_class,
                                                    const hla_attribute *attributes, size_t count, hla_bytes tag)
{
    const fom_class *class;
    TRY(find_class(lp, FOM_OBJECT, object_class, &class));
    for (size_t i = 0; i < count; i++)
        TRY(find_member(lp, FOM_OBJECT, class, attributes[i], &(const fom_member *){NULL}));
    TRY(letter_check_tag(lp, tag));
    for (uint32_t word = 0; word < words_of(class); word++) {
        struct letter letter =
            letter_about(lp, REQUEST_CLASS, (struct share){0, attribute_bits(lp, attributes, count, word), word});
        letter.class = object_class;
        letter.tag = tag;
        if (letter.share.bits)
            letter_multicast(lp, route_group(route_for(ROUTE_REGISTRARS, object_class)), letter);
    }
    return HLA_OK;
}

hla_status hla_get_auto_provide_switch(fw_lp *lp, bool *is_on)
{
    TRY(check_joined(lp));
    *is_on = federation_of(lp)->auto_provides;
    return HLA_OK;
}

static void pass_on(fw_lp *lp, const struct letter *letter, hla_instance instance)
{
    struct letter passed = letter_with(letter, PROVIDE, letter->share.bits);
    passed.share.instance = instance;
    if (!instance_is_private(lp, instance))
        home_tell_owners(lp, &passed);
    else if (passed.share.bits &= owned_bits(lp, passed.share))
        letter_send(lp, federate_handle(lp->id), passed);
}

static void pass_on_for_class(fw_lp *lp, const struct letter *letter, enum row_type type)
{
    struct instances instances = instances_in(lp, type);
    for (size_t i = 0; i < instances.count; i++) {
        hla_instance instance = instances.items[i];
        const fom_class *class = type == ROW_HOME                    ? home_class_of(lp, instance)
                                 : instance_is_private(lp, instance) ? known_class(lp, instance)
                                                                     : NULL;
        if (descends_from(class, (fom_handle)letter->class))
            pass_on(lp, letter, instance);
    }
    instances_free(lp, instances);
}

/* What has changed hands on the way goes back to the home. */
static void provide(fw_lp *lp, const struct letter *letter)
{
    struct share share = letter->share;
    uint64_t owned = share.bits & owned_bits(lp, share);
    uint64_t gone = share.bits & ~owned & ~retraction_dormant_bits(lp, share.instance, (uint32_t)share.word);
    if (gone)
        letter_send(lp, registrar_of(share.instance), letter_with(letter, REQUEST, gone));
    if (letter->party != federate_handle(lp->id))
        SHARE_CALL_BACK(lp, provide_attribute_value_update, share_with(share, owned), letter->tag);
}

void provision_take(fw_lp *lp, const struct letter *letter)
{
    if (letter->verb == REQUEST) {
        pass_on(lp, letter, letter->share.instance);
    } else if (letter->verb == REQUEST_CLASS) {
        pass_on_for_class(lp, letter, ROW_INSTANCE);
        pass_on_for_class(lp, letter, ROW_HOME);
    } else {
        provide(lp, letter);
    }
}

static uint64_t subscribed_bits(const fw_lp *lp, const fom_class *class, uint64_t word)
{
    return class ? books_read(lp, ROW_OBJECT_CLASS, class->handle, (uint32_t)word, SUBSCRIBED) : 0;
}

void provision_follow_scope(fw_lp *lp, struct share share)
{
    if (federation_of(lp)->auto_provides)
        request(lp, share_with(share, share.bits & subscribed_bits(lp, known_class(lp, share.instance), share.word)),
                HLA_NO_TAG);
}

void provision_follow_subscribing(fw_lp *lp, const fom_class *class, const hla_attribute *attributes, size_t count)
{
    if (!federation_of(lp)->auto_provides)
        return;
    struct instances known = instances_in(lp, ROW_INSTANCE);
    for (uint32_t word = 0; word < words_of(class); word++) {
        uint64_t added = attribute_bits(lp, attributes, count, word) & ~subscribed_bits(lp, class, word);
        for (size_t i = 0; i < known.count; i++)
            if (known_class(lp, known.items[i]) == class)
                request(lp, (struct share){known.items[i], added, word}, HLA_NO_TAG);
    }
    instances_free(lp, known);
}
