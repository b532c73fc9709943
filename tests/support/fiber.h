/* Coroutines that the address sanitizer knows of. */
#ifndef TESTS_FIBER_H
#define TESTS_FIBER_H

#include <stdbool.h>

struct fiber;

struct fiber *fiber_new(void (*body)(void *argument), void *argument);
void fiber_free(struct fiber *fiber);

/* Runs it until it gives way. Returns false once it has ended. */
bool fiber_resume(struct fiber *fiber);
void fiber_give_way(struct fiber *fiber);

#endif
