#include "hla/ownership/service.h"

#include "hla/objects.h"
#include "hla/som.h"

uint64_t owned_bits(const fw_lp *lp, struct share share)
{
    return books_read(lp, ROW_OWNED, share.instance, (uint32_t)share.word, HELD);
}

uint64_t published_bits(const fw_lp *lp, struct share share)
{
    const fom_class *class = known_class(lp, share.instance);
    return class ? books_read(lp, ROW_OBJECT_CLASS, class->handle, (uint32_t)share.word, PUBLISHED) : 0;
}

static hla_status check(fw_lp *lp, const struct precondition *precondition, hla_instance instance,
                        const fom_member *attribute)
{
    struct share share = {instance, bit_of(attribute), attribute->index / WORD_BITS};
    bool is_in_state = precondition->state(lp, share) & share.bits;
    return is_in_state == (precondition->of_them == ALL)
               ? HLA_OK
               : REFUSE(lp, precondition->exception, "the federate %s %s of the instance %s", precondition->complaint,
                        attribute->name, instance_name(instance).text);
}

hla_status ownership_serve(fw_lp *lp, const struct ownership_service *service, struct attribute_set set, hla_bytes tag)
{
    const fom_class *class;
    TRY(find_instance(lp, set.instance, &class));
    if (service->right == FOM_ACQUIRE)
        TRY(check_published(lp, class));
    for (size_t i = 0; i < set.count; i++) {
        const fom_member *attribute;
        TRY(find_member(lp, FOM_OBJECT, class, set.attributes[i], &attribute));
        for (size_t j = 0; j < G_N_ELEMENTS(service->preconditions) && service->preconditions[j].state; j++)
            TRY(check(lp, &service->preconditions[j], set.instance, attribute));
    }
    if (service->right)
        TRY(som_check_attributes(lp, service->right, class, set.attributes, set.count));
    TRY(letter_check_tag(lp, tag));
    for (uint32_t word = 0; service->act && word < words_of(class); word++) {
        struct share share = {set.instance, attribute_bits(lp, set.attributes, set.count, word), word};
        if (share.bits)
            service->act(lp, share, tag);
    }
    return HLA_OK;
}

size_t share_handles(const fw_lp *lp, struct share share, hla_attribute *handles)
{
    const fom_class *class = known_class(lp, share.instance);
    size_t count = 0;
    for (uint64_t bits = class ? share.bits : 0; bits; bits &= bits - 1)
        if (share.word * WORD_BITS + (uint32_t)__builtin_ctzll(bits) < class->member_count)
            handles[count++] = first_attribute(class, (uint32_t)share.word, bits)->handle;
    return count;
}
