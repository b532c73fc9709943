#include "engine/inbox.h"

#include "engine/balance/balance.h"
#include "engine/cancel.h"
#include "engine/regions/tray.h"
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
    } else {
        move_receive(rank, letter->body, letter->size);
    }
}

static void open_batch(struct rank *rank, const char *batch, size_t size)
{
    int own = rank->transport->rank;
    for (const char *at = batch; at < batch + size;) {
        const struct letter *letter = (const struct letter *)at;
        if (G_LIKELY(letter->to == own)) {
            gvt_count_received(&rank->gvt, letter->epoch);
            act_on(rank, letter);
        } else {
            mail_pass_on(&rank->mail, letter);
        }
        at += letter_bytes(letter->size);
    }
}

bool inbox_exchange(struct rank *rank, bool is_busy)
{
    unsigned batches = 0;
    size_t size;
    for (const char *batch;
         batches < MOST_BATCHES_AT_ONCE && (batch = rank->transport->receive(rank->transport, &size)); batches++)
        open_batch(rank, batch, size);
    tray_empty(rank);
    undo_requested(rank);
    mail_flush(&rank->mail, is_busy ? rank->throttle.sendings : UINT_MAX);
    return batches > 0;
}
