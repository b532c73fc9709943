#include "engine/mail.h"

static void send_batch(struct mail *mail, struct outbox *outbox)
{
    outbox->batch->epoch = gvt_count_sent(mail->gvt);
    size_t bytes = (size_t)(outbox->end - (char *)outbox->batch);
    mail->transport->send(mail->transport, outbox->peer, outbox->batch, bytes);
    mail->bytes_to_block[mail_block(outbox->peer, mail->transport->ranks)] += bytes;
    mail->batches_sent++;
    *outbox = (struct outbox){0};
}

void mail_open_batch(struct mail *mail, struct outbox *outbox, int peer, size_t bytes)
{
    if (outbox->batch)
        send_batch(mail, outbox);
    else
        mail->open[mail->open_count++] = outbox;
    size_t capacity = MAX(sizeof(struct batch) + bytes, BATCH_BYTES);
    outbox->peer = peer;
    outbox->batch = mail->transport->reserve(mail->transport, capacity);
    outbox->end = outbox->batch->letters;
    outbox->limit = (char *)outbox->batch + capacity;
}

void mail_flush(struct mail *mail)
{
    for (unsigned i = 0; i < mail->open_count; i++)
        send_batch(mail, mail->open[i]);
    mail->open_count = 0;
}
