#include "hla/provision.h"

#include "hla/management/management.h"
#include "hla/objects.h"
#include "hla/ownership/home.h"
#include "hla/ownership/service.h"
#include "hla/retraction.h"
#include "hla/routes.h"

void provision_request(fw_lp *lp, struct share share, hla_bytes tag)
{
    struct letter letter = letter_about(lp, REQUEST, share);
    letter.tag = tag;
    if (share.bits)
        letter_send(lp, registrar_of(share.instance), letter);
}

hla_status hla_request_attribute_value_update(fw_lp *lp, hla_instance instance, const hla_attribute *attributes,
                                              size_t count, hla_bytes tag)
{
    WATCH(hla_request_attribute_value_update, instance, attributes, count, tag);
    static const struct ownership_service service = {provision_request};
    return ownership_serve(lp, &service, (struct attribute_set){instance, attributes, count}, tag);
}

hla_status hla_request_class_attribute_value_update(fw_lp *lp, hla_object_class object_class,
                                                    const hla_attribute *attributes, size_t count, hla_bytes tag)
{
    WATCH(hla_request_class_attribute_value_update, object_class, attributes, count, tag);
    const fom_class *class;
    TRY(find_attributes(lp, object_class, attributes, count, &class));
    TRY(letter_check_tag(lp, tag));
    for (uint32_t word = 0; word < words_of(class); word++) {
        struct letter letter =
            letter_about(lp, REQUEST_CLASS, (struct share){0, attribute_bits(lp, attributes, count, word), word});
        letter.class = object_class;
        letter.tag = tag;
        if (letter.share.bits && is_management_class(class))
            management_take_letter(lp, &letter);
        if (letter.share.bits)
            letter_multicast(lp, ROUTE_OF_REGISTRARS, letter);
    }
    return HLA_OK;
}

static void pass_on(fw_lp *lp, const struct letter *letter, hla_instance instance)
{
    struct letter passed = letter_with(letter, PROVIDE, letter->share.bits);
    passed.share.instance = instance;
    letter_send_owners(lp, passed);
}

static void pass_on_for_class(fw_lp *lp, const struct letter *letter, enum row_type type)
{
    struct instances instances = instances_of_own(lp, type);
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
