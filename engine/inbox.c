#include "engine/inbox.h"

#include "engine/balance/balance.h"
#include "engine/cancel.h"
#include "engine/send.h"
#include "engine/undo.h"

/* Peers that send without pause must not keep a rank from its own events. */
enum { MOST_BATCHES_AT_ONCE = 256 };

static void act_on(struct rank *rank, const struct letter *letter)
{
    if (G_LIKELY(letter->type == LETTER_EVENT)) {
        send_receive(rank, letter->body);
    } else if (letter->type == LETTER_MULTICAST) {
        multicast_receive(rank, letter->body, letter->size);
    } else if (letter->type == LETTER_ANTI) {
        cancel_receive(rank, (const struct sent_event *)letter->body);
    } else if (letter->type == LETTER_WITHDRAWAL) {
        multicast_receive_withdrawal(rank, letter->body);
    } else if (letter->type == LETTER_INTEREST) {
        interest_receive(rank, letter->body);
    } else if (letter->type == LETTER_LPS) {
        move_receive(rank, letter->body, letter->size);
    } else {
        output_receive(rank, letter->body, letter->size);
    }
}

bool inbox_exchange(struct rank *rank)
{
    mail_flush(&rank->mail);
    unsigned batches = 0;
    size_t size;
    for (const struct batch *batch;
         batches < MOST_BATCHES_AT_ONCE && (batch = rank->transport->receive(rank->transport, &size)); batches++) {
        gvt_count_received(&rank->gvt, (uint32_t)batch->epoch);
        for (const char *at = batch->letters; at < (const char *)batch + size;) {
            const struct letter *letter = (const struct letter *)at;
            act_on(rank, letter);
            at += letter_bytes(letter->size);
        }
    }
    undo_requested(rank);
    mail_flush(&rank->mail);
    return batches > 0;
}
