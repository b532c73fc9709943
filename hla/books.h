/* Reading and writing a federate's books. */
#ifndef HLA_BOOKS_H
#define HLA_BOOKS_H

#include "hla/federate.h"
#include "hla/rows.h"

static inline uint32_t words_of(const fom_class *class)
{
    return (class->member_count + WORD_BITS - 1) / WORD_BITS;
}

/* Where attributes and interactions are treated alike, an interaction class is one word that has this bit. */
#define INTERACTION_BIT UINT64_C(1)

static inline uint32_t topic_words(const fom_class *class)
{
    return class->kind == FOM_OBJECT ? words_of(class) : 1;
}

static inline uint32_t topic_word(const fom_class *class, uint32_t word)
{
    return 2 * word + class->kind;
}

static inline uint64_t bit_of(const fom_member *attribute)
{
    return UINT64_C(1) << attribute->index % WORD_BITS;
}

/* The lowest of `bits`. */
static inline const fom_member *first_attribute(const fom_class *class, uint32_t word, uint64_t bits)
{
    return class->members[word * WORD_BITS + (uint32_t)__builtin_ctzll(bits)];
}

/* One word of a set of valid handles. */
static inline uint64_t attribute_bits(const fw_lp *lp, const hla_attribute *attributes, size_t count, uint32_t word)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++) {
        const fom_member *attribute = fom_member_at(federation_of(lp)->fom, FOM_OBJECT, attributes[i]);
        bits |= attribute->index / WORD_BITS == word ? bit_of(attribute) : 0;
    }
    return bits;
}

static inline const struct row *books_find(const fw_lp *lp, enum row_type type, uint64_t id, uint32_t word)
{
    return table_find(&federate_of(lp)->books, row_key(type, id, word));
}

/* Books of this many rows outgrow the nearer caches. */
enum { ROWS_IN_CACHE = 4096 };

static inline bool books_are_large(const fw_lp *lp)
{
    return federate_of(lp)->books.capacity > ROWS_IN_CACHE;
}

static inline void books_prefetch(const fw_lp *lp, enum row_type type, uint64_t id)
{
    const struct table *books = &federate_of(lp)->books;
    __builtin_prefetch(&books->rows[table_home(books, row_key(type, id, 0))]);
}

/* 0 if there is no such row. */
static inline uint64_t books_read(const fw_lp *lp, enum row_type type, uint64_t id, uint32_t word, unsigned column)
{
    const struct row *row = books_find(lp, type, id, word);
    return row ? row->words[column] : 0;
}

static inline struct row *edit_row(fw_lp *lp, struct table *table, struct key key)
{
    struct heap heap = layer_heap(lp);
    struct row *row = table_edit(table, &heap, key);
    if (!row)
        layer_out_of_memory(lp);
    return row;
}

static inline struct row *books_edit(fw_lp *lp, enum row_type type, uint64_t id, uint32_t word)
{
    federate_of(lp)->has_edited_books = true;
    return edit_row(lp, &federate_of(lp)->books, row_key(type, id, word));
}

static inline void books_remove(fw_lp *lp, enum row_type type, uint64_t id, uint32_t word)
{
    struct table *books = &federate_of(lp)->books;
    struct row *row = table_find(books, row_key(type, id, word));
    struct heap heap = layer_heap(lp);
    if (row)
        table_remove(books, &heap, row);
}

/* Counts one more thing that may become stale. Returns true so seldom that searching the books for those that have
 * costs a constant for each. */
static inline bool books_sweep_is_due(fw_lp *lp, enum count count)
{
    enum { ROWS_FOR_EACH = 16 };
    uint64_t *unswept = books_edit(lp, ROW_COUNTS, count, 0)->words;
    *unswept = *unswept < federate_of(lp)->books.capacity / ROWS_FOR_EACH ? *unswept + 1 : 0;
    return *unswept == 0;
}

/* For a list whose head is a row's pointer. Writes `next` to the pointer at `link`, or to the head if that is NULL. */
static inline void books_link(fw_lp *lp, enum row_type type, uint64_t id, uint32_t word, void *link, void *next)
{
    if (link) {
        layer_will_write(lp, link, sizeof next);
        memcpy(link, &next, sizeof next);
    } else if (next) {
        books_edit(lp, type, id, word)->pointer = next;
    } else {
        books_remove(lp, type, id, word);
    }
}

/* The next row of that type after `row`, or the first if that is NULL. Editing rows on the way is safe; adding or
 * removing them is not. */
static inline const struct row *books_next(const fw_lp *lp, enum row_type type, const struct row *row)
{
    do
        row = table_next(&federate_of(lp)->books, row);
    while (row && row_type_of(row) != type);
    return row;
}

/* NULL if the federate does not know the instance. */
static inline const fom_class *known_class(const fw_lp *lp, hla_instance instance)
{
    const struct row *row = books_find(lp, ROW_INSTANCE, instance, 0);
    return row ? class_at(lp, FOM_OBJECT, (fom_handle)row->words[KNOWN_AS]) : NULL;
}

static inline bool descends_from(const fom_class *class, fom_handle ancestor)
{
    while (class && class->handle != ancestor)
        class = class->parent;
    return class;
}

/* A registrar's handles are consecutive. So in large books 64 of them share a row too, and a subscriber to all finds
 * each where it found the last. */
enum { NEIGHBOURS = 1 }; /* the column of ROW_NEIGHBOURS beside KNOWN_AS */

static inline uint64_t neighbour_bit(hla_instance instance)
{
    return UINT64_C(1) << instance % WORD_BITS;
}

/* The same as known_class, for each reflection. */
static inline const fom_class *known_class_among_many(const fw_lp *lp, hla_instance instance)
{
    const struct row *row = books_are_large(lp) ? books_find(lp, ROW_NEIGHBOURS, instance / WORD_BITS, 0) : NULL;
    return row && row->words[NEIGHBOURS] & neighbour_bit(instance)
               ? class_at(lp, FOM_OBJECT, (fom_handle)row->words[KNOWN_AS])
               : known_class(lp, instance);
}

/* NULL if the federate does not know the instance. */
static inline const fom_class *registered_class(const fw_lp *lp, hla_instance instance)
{
    return class_at(lp, FOM_OBJECT, (fom_handle)books_read(lp, ROW_INSTANCE, instance, 0, REGISTERED_AS));
}

/* The class after `class` among `top` and its descendants, or NULL. */
static inline const fom_class *class_after(const fom_class *top, const fom_class *class)
{
    if (class->first_child)
        return class->first_child;
    while (class != top && !class->next_sibling)
        class = class->parent;
    return class == top ? NULL : class->next_sibling;
}

#define EACH_DESCENDANT(each, top) for (const fom_class *(each) = (top); (each); (each) = class_after(top, each))

static inline uint64_t class_bit(const fom_class *class)
{
    return UINT64_C(1) << class->handle % WORD_BITS;
}

static inline bool interaction_is(const fw_lp *lp, const fom_class *class, enum declaration declaration,
                                  enum holding holding)
{
    return books_read(lp, ROW_INTERACTIONS, declaration, class->handle / WORD_BITS, holding) & class_bit(class);
}

/* Depends on every bit of each, and is never 0. */
static inline uint64_t mix_words(const uint64_t *words, size_t count)
{
    uint64_t mixed = 0;
    for (size_t i = 0; i < count; i++) {
        mixed = (mixed ^ words[i]) * UINT64_C(0x9e3779b97f4a7c15);
        mixed ^= mixed >> 32;
    }
    return mixed | 1;
}

static inline fom_right right_to(enum declaration declaration)
{
    return declaration == PUBLISHED ? FOM_PUBLISH : FOM_SUBSCRIBE;
}

static inline void set_bits(uint64_t *word, uint64_t bits, bool on)
{
    *word = on ? *word | bits : *word & ~bits;
}

static inline uint64_t declared_bits_of_kind(const fw_lp *lp, fom_kind kind, const fom_class *class, uint32_t word,
                                             enum declaration declaration)
{
    return kind == FOM_OBJECT ? books_read(lp, ROW_OBJECT_CLASS, class->handle, word, declaration)
                              : interaction_is(lp, class, declaration, HELD);
}

static inline uint64_t declared_bits(const fw_lp *lp, const fom_class *class, uint32_t word,
                                     enum declaration declaration)
{
    return declared_bits_of_kind(lp, class->kind, class, word, declaration);
}

static inline bool has_declared(const fw_lp *lp, fom_kind kind, const fom_class *class, enum declaration declaration)
{
    if (kind == FOM_INTERACTION)
        return interaction_is(lp, class, declaration, HELD);
    for (uint32_t word = 0; word < words_of(class); word++)
        if (books_read(lp, ROW_OBJECT_CLASS, class->handle, word, declaration))
            return true;
    return false;
}

/* The class itself if it is subscribed, else its nearest ancestor that is, else NULL. */
static inline const fom_class *promoted(const fw_lp *lp, fom_kind kind, const fom_class *class)
{
    while (class && !has_declared(lp, kind, class, SUBSCRIBED))
        class = class->parent;
    return class;
}

#endif
