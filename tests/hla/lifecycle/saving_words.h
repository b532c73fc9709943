/* The actor's words for saves and restores. Commands:
 *
 *     save LABEL [@TIME]    begin    put WORD    complete    incomplete    abort save|restore    status save|restore
 *     restore LABEL         get      recovered   unrecovered
 *
 * Callbacks:
 *
 *     save LABEL [@TIME]    saved    unsaved REASON    saving STATUS...
 *     granted LABEL    refused LABEL    begun    restore LABEL    restored    unrestored REASON    restoring STATUS...
 *
 * A script's used rules are part of an actor's state, so a restore brings them back. */
#ifndef TESTS_HLA_LIFECYCLE_SAVING_WORDS_H
#define TESTS_HLA_LIFECYCLE_SAVING_WORDS_H

#include "tests/hla/lifecycle/words.h"

/* Actors that only hear the outcomes, and actors that answer for themselves. Both move the test to a scratch folder. */
void saving_words_listen(hla_federate_type *type);
void saving_words_answer(hla_federate_type *type);
hla_status saving_words_command(fw_lp *lp, const struct line *command, char *answer);

#define LISTENING(...) PLAY(__VA_ARGS__, .adapt = saving_words_listen, .command = saving_words_command)
#define ANSWERING(...) PLAY(__VA_ARGS__, .adapt = saving_words_answer, .command = saving_words_command)

#endif
