#include "engine/mpi/node.h"

#include <sched.h>
#include <stdlib.h>

enum { MOST_VOTES_READ = 16 };

static void survey(struct transport *transport, MPI_Comm node)
{
    MPI_Comm_size(node, &transport->ranks_on_node);
    cpu_set_t cores = {0};
    sched_getaffinity(0, sizeof cores, &cores);
    MPI_Allreduce(MPI_IN_PLACE, &cores, sizeof cores, MPI_BYTE, MPI_BOR, node);
    transport->is_crowded = CPU_COUNT(&cores) < transport->ranks_on_node;
}

/* Mappings start at a page, so every process rounds up to the same place. NULL if MPI cannot tell it. */
static struct lodge *lodge_in(MPI_Win window, int place)
{
    MPI_Aint size;
    int unit;
    uintptr_t start;
    return MPI_Win_shared_query(window, place, &size, &unit, &start) == MPI_SUCCESS
               ? (struct lodge *)(start + -start % CACHE_LINE_BYTES)
               : NULL;
}

static bool all_can(MPI_Comm node, bool can)
{
    MPI_Allreduce(MPI_IN_PLACE, &can, 1, MPI_C_BOOL, MPI_LAND, node);
    return can;
}

/* Some sites choose a one-sided component that has no shared windows. */
static bool open_window(struct node_mail *mail, MPI_Comm node)
{
    void *start;
    MPI_Comm_set_errhandler(node, MPI_ERRORS_RETURN);
    int status = MPI_Win_allocate_shared(sizeof(struct lodge) + CACHE_LINE_BYTES, 1, MPI_INFO_NULL, node,
                                         (void *)&start, &mail->window);
    MPI_Comm_set_errhandler(node, MPI_ERRORS_ARE_FATAL);
    if (!all_can(node, status == MPI_SUCCESS))
        return false;
    MPI_Win_set_errhandler(mail->window, MPI_ERRORS_RETURN);
    bool is_shared = all_can(node, lodge_in(mail->window, 0));
    if (!is_shared)
        MPI_Win_free(&mail->window);
    return is_shared;
}

/* Each clears its own, which puts the pages near it. The exchange of ranks then lets none post too early. */
static void share_lodges(struct node_mail *mail, MPI_Comm node)
{
    int place;
    MPI_Comm_rank(node, &place);
    MPI_Comm_size(node, &mail->count);
    mail->own = lodge_in(mail->window, place);
    g_assert(mail->own);
    memset(mail->own, 0, sizeof *mail->own);
    atomic_thread_fence(memory_order_seq_cst);
    g_autofree int *ranks = g_new(int, mail->count);
    MPI_Allgather(&mail->rank, 1, MPI_INT, ranks, 1, MPI_INT, node);
    mail->fellows = g_new(struct fellow, mail->count);
    for (int i = 0; i < mail->count; i++)
        mail->fellows[i] = (struct fellow){ranks[i], lodge_in(mail->window, i)};
}

void node_mail_open(struct node_mail *mail, struct transport *transport, MPI_Comm communicator, bool shares_memory)
{
    *mail = (struct node_mail){.rank = transport->rank};
    MPI_Comm node;
    MPI_Comm_split_type(communicator, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    survey(transport, node);
    if (transport->ranks_on_node > 1 && all_can(node, shares_memory) && open_window(mail, node))
        share_lodges(mail, node);
    mail->holds_rounds = mail->count == transport->ranks && mail->count <= MOST_VOTES_READ;
    MPI_Comm_free(&node);
}

void node_mail_close(struct node_mail *mail)
{
    if (mail->own)
        MPI_Win_free(&mail->window);
    g_free(mail->fellows);
}

static int compare_with_fellow(const void *rank, const void *fellow)
{
    return *(const int *)rank - ((const struct fellow *)fellow)->rank;
}

struct letterbox *node_mail_box_of(const struct node_mail *mail, int rank)
{
    const struct fellow *found =
        mail->own ? bsearch(&rank, mail->fellows, (size_t)mail->count, sizeof *found, compare_with_fellow) : NULL;
    return found ? &found->lodge->box : NULL;
}

/* The lines are in the sender's cache, and are asked for all at once. */
const struct letterbox_slot *node_mail_receive(struct node_mail *mail)
{
    if (!mail->own)
        return NULL;
    if (mail->oldest_is_lent)
        letterbox_drop(&mail->own->box);
    const struct letterbox_slot *slot = letterbox_oldest(&mail->own->box);
    if ((mail->oldest_is_lent = slot))
        prefetch(slot->bytes, slot->size);
    return slot;
}

void node_mail_vote(struct node_mail *mail, const struct ballot *ballot)
{
    struct posted_vote *vote = &mail->own->votes[++mail->round % 2];
    vote->ballot = *ballot;
    atomic_store_explicit(&vote->round, mail->round, memory_order_release);
    mail->votes_seen = 0;
}

bool node_mail_tally(struct node_mail *mail, struct ballot *total)
{
    for (; mail->votes_seen < mail->count; mail->votes_seen++) {
        const struct posted_vote *vote = &mail->fellows[mail->votes_seen].lodge->votes[mail->round % 2];
        if (atomic_load_explicit(&vote->round, memory_order_acquire) != mail->round)
            return false;
        prefetch(vote, sizeof *vote);
    }
    *total = mail->fellows[0].lodge->votes[mail->round % 2].ballot;
    for (int i = 1; i < mail->count; i++)
        ballot_combine(total, &mail->fellows[i].lodge->votes[mail->round % 2].ballot);
    return true;
}
