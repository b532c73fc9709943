#include "traders.h"

void attend(fw_lp *lp)
{
    const struct handles *handles = lp->parameters;
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_subscribe_object_class_attributes(lp, handles->stall, &handles->price, 1));
    HLA_CHECK(lp, hla_subscribe_interaction_class(lp, handles->offer));
}

void achieve(fw_lp *lp, const char *label, hla_bytes tag)
{
    (void)tag;
    HLA_CHECK(lp, hla_synchronization_point_achieved(lp, label, true));
}

void lag(fw_lp *lp)
{
    attend(lp);
    HLA_CHECK(lp, hla_enable_time_constrained(lp));
}

void catch_up(fw_lp *lp, const char *label, const hla_federate *failed, size_t count)
{
    (void)label, (void)failed, (void)count;
    HLA_CHECK(lp, hla_time_advance_request(lp, lp->now));
}

void send_bargain(fw_lp *lp, fw_time time)
{
    hla_interaction_class bargain;
    HLA_CHECK(lp, hla_get_interaction_class_handle(lp, "Offer.Bargain", &bargain));
    HLA_CHECK(lp, hla_publish_interaction_class(lp, bargain));
    HLA_CHECK(lp, hla_send_interaction(lp, bargain, NULL, 0, HLA_NO_TAG, &time, NULL));
    HLA_CHECK(lp, hla_time_advance_request(lp, fw_integer(lp->now.integer + 3)));
}

void come_late(fw_lp *lp)
{
    static const char text[] = "<objectModel><interactions><interactionClass name='Offer'><interactionClass "
                               "name='Bargain'/></interactionClass></interactions></objectModel>";
    if (lp->now.integer == 0) {
        HLA_CHECK(lp, hla_start_later(lp, fw_integer(13)));
        return;
    }
    HLA_CHECK(lp, hla_join_federation_execution_with_modules(
                      lp, NULL, NULL, &(fom_source){"bargains", text, sizeof text - 1}, 1, NULL));
    send_bargain(lp, lp->now);
}
