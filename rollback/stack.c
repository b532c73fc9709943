/* From low addresses to high, a mapping has the guard, the reserve and the stack. */
#include "rollback/stack.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    GUARD_BYTES = 64 << 20,   /* only addresses: wide, so that a large local array does not step over it */
    RESERVE_BYTES = 64 << 10, /* a multiple of any page size */
    IMAGE_STEP = 128,         /* so that an image seldom has to move */
    PIECE_BYTES = 1024,       /* of an image, only the pieces that change are logged */
};

_Thread_local struct stack *stack_running;

static char *reserve_of(const struct stack *stack)
{
    return stack->fiber.stack.start;
}

static char *end_of(const struct stack *stack)
{
    return reserve_of(stack) + stack->fiber.stack.size;
}

struct stack *stack_new(size_t size)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE), usable = (size + page - 1) & -page;
    size_t mapped = GUARD_BYTES + RESERVE_BYTES + usable;
    char *guard = mmap(NULL, mapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (guard == MAP_FAILED)
        return NULL;
    if (mprotect(guard + mapped - usable, usable, PROT_READ | PROT_WRITE) != 0) {
        munmap(guard, mapped);
        errno = ENOMEM;
        return NULL;
    }
    struct stack *stack = g_new(struct stack, 1);
    *stack = (struct stack){.fiber.stack = {guard + GUARD_BYTES, RESERVE_BYTES + usable}, .size = size};
    return stack;
}

void stack_free(void *stack)
{
    const struct fiber *fiber = &((struct stack *)stack)->fiber;
    fiber_expose(fiber, fiber->stack.start);
    munmap(reserve_of(stack) - GUARD_BYTES, GUARD_BYTES + fiber->stack.size);
    g_free(stack);
}

static void close_reserve(struct stack *stack)
{
    mprotect(reserve_of(stack), RESERVE_BYTES, PROT_NONE);
    stack->has_overflowed = false;
}

enum stack_outcome stack_resume(struct stack *stack)
{
    stack_running = stack;
    bool waits = fiber_resume(&stack->fiber);
    stack_running = NULL;
    fiber_expose(&stack->fiber, stack->fiber.other);
    if (G_LIKELY(!stack->has_overflowed))
        return waits ? STACK_WAITS : STACK_RETURNED;
    close_reserve(stack);
    return STACK_OVERFLOWED;
}

void stack_discard(struct stack_image *image, const struct heap *heap)
{
    if (image->end)
        heap_free(heap, image->end - image->capacity);
    *image = (struct stack_image){0};
}

static bool enlarge(struct stack_image *image, size_t size, const struct heap *heap)
{
    size_t capacity = (size + IMAGE_STEP - 1) & -(size_t)IMAGE_STEP;
    char *block = heap_allocate(heap, capacity);
    if (!block)
        return false;
    stack_discard(image, heap);
    *image = (struct stack_image){block + capacity, .capacity = (uint32_t)capacity};
    return true;
}

bool stack_save(const struct stack *stack, struct stack_image *image, const struct heap *heap)
{
    const char *used = stack->fiber.other;
    size_t size = (size_t)(end_of(stack) - used);
    bool is_new = !image->end || size > image->capacity;
    if (G_UNLIKELY(is_new) && !enlarge(image, size, heap))
        return false;
    image->size = (uint32_t)size;
    char *copy = image->end - size;
    for (size_t at = 0; at < size; at += PIECE_BYTES) {
        size_t piece = MIN(size - at, PIECE_BYTES);
        if (memcmp(copy + at, used + at, piece) == 0)
            continue;
        if (!is_new)
            journal_will_write(&heap->log, copy + at, piece);
        memcpy(copy + at, used + at, piece);
    }
    return true;
}

void stack_load(struct stack *stack, const struct stack_image *image)
{
    stack->fiber.other = memcpy(end_of(stack) - image->size, image->end - image->size, image->size);
}

void stack_fill_unused(const struct stack *stack, uint8_t byte, size_t size)
{
    char *used = stack->fiber.other;
    size = MIN(size, (size_t)(used - reserve_of(stack) - RESERVE_BYTES));
    memset(used - size, byte, size);
}

bool stack_absorb_fault(const void *address)
{
    struct stack *stack = stack_running;
    uintptr_t offset = stack ? (uintptr_t)address - (uintptr_t)(reserve_of(stack) - GUARD_BYTES) : UINTPTR_MAX;
    if (!stack || offset >= GUARD_BYTES + RESERVE_BYTES)
        return false;
    stack->has_overflowed = true;
    return offset >= GUARD_BYTES && mprotect(reserve_of(stack), RESERVE_BYTES, PROT_READ | PROT_WRITE) == 0;
}

size_t stack_note_escape(void)
{
    struct stack *stack = stack_running;
    if (!stack)
        return 0;
    stack_running = NULL;
    fiber_note_escape(&stack->fiber);
    if (!stack->has_overflowed)
        return 0;
    close_reserve(stack);
    return stack->size;
}
