/* The steps that all HLA encodings are made of. They allocate nothing and keep no state of their own. */
#ifndef FOM_WIRE_H
#define FOM_WIRE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The size that an encoder returns for a value that its datatype does not allow. */
#define FOM_UNENCODABLE SIZE_MAX

/* Where a decoder puts the elements of arrays that vary in length. Start with `used` at 0. */
typedef struct fom_storage {
    void *memory;
    size_t size, used;
} fom_storage;

/* `at` counts on past `room`, so that a writer without room measures. */
typedef struct fom_writer {
    uint8_t *bytes;
    size_t room, at;
    bool failed;
} fom_writer;

/* Some encoders pad for data that is absent. A decoder that fails tries again with each combination of these. */
enum { FOM_WIRE_PADS_NO_ALTERNATIVE = 1, FOM_WIRE_PADS_NO_ELEMENT = 2, FOM_WIRE_DIALECTS = 4 };

/* After a failure nothing is left, and every number reads as 0. */
typedef struct fom_reader {
    const uint8_t *bytes;
    size_t end, at;
    fom_storage *storage;
    unsigned dialect;
    bool failed;
} fom_reader;

static inline size_t fom_wire_gap(size_t at, size_t alignment)
{
    return (0 - at) & (alignment - 1);
}

/* The length of RPR's array of spherical harmonics. */
static inline uint64_t fom_wire_next_squared(uint64_t n)
{
    return n < UINT32_MAX ? (n + 1) * (n + 1) : UINT64_MAX;
}

/* Writing */

static inline bool fom_wire_require(fom_writer *out, bool condition)
{
    out->failed = out->failed || !condition;
    return condition;
}

static inline bool fom_wire_require_count(fom_writer *out, size_t count, size_t least, size_t most)
{
    return fom_wire_require(out, count >= least && count <= most);
}

/* The place for the next `size` bytes, or NULL if they do not fit. */
static inline uint8_t *fom_wire_claim(fom_writer *out, size_t size)
{
    out->at += size;
    return size && out->at <= out->room ? out->bytes + (out->at - size) : NULL;
}

static inline void fom_wire_pad(fom_writer *out, size_t alignment)
{
    size_t size = fom_wire_gap(out->at, alignment);
    uint8_t *place = fom_wire_claim(out, size);
    if (place)
        memset(place, 0, size);
}

static inline void fom_wire_put_bytes(fom_writer *out, const void *bytes, size_t size)
{
    uint8_t *place = fom_wire_claim(out, size);
    if (place)
        memcpy(place, bytes, size);
}

static inline void fom_wire_put_bits(fom_writer *out, uint64_t bits, unsigned size, bool little_endian)
{
    uint8_t *place = fom_wire_claim(out, size);
    if (!place)
        return;
#pragma GCC unroll 8
    for (unsigned i = 0; i < size; i++)
        place[little_endian ? i : size - 1 - i] = (uint8_t)(bits >> (8 * i));
}

static inline void fom_wire_put_unsigned(fom_writer *out, uint64_t value, unsigned size, bool little_endian)
{
    fom_wire_require(out, value >> (8 * size - 1) <= 1);
    fom_wire_put_bits(out, value, size, little_endian);
}

static inline void fom_wire_put_signed(fom_writer *out, int64_t value, unsigned size, bool little_endian)
{
    fom_wire_require(out, (value < 0 ? ~value : value) >> (8 * size - 1) == 0);
    fom_wire_put_bits(out, (uint64_t)value, size, little_endian);
}

static inline void fom_wire_put_float(fom_writer *out, double value, unsigned size, bool little_endian)
{
    float single = (float)value;
    uint32_t narrow;
    uint64_t wide;
    memcpy(&narrow, &single, sizeof narrow);
    memcpy(&wide, &value, sizeof wide);
    fom_wire_put_bits(out, size == sizeof narrow ? narrow : wide, size, little_endian);
}

/* Leaves room for the length of an extendable record's alternative, and returns where that is. */
static inline size_t fom_wire_open_length(fom_writer *out)
{
    fom_wire_pad(out, 4);
    fom_wire_put_bits(out, 0, 4, false);
    return out->at - 4;
}

static inline void fom_wire_close_length(fom_writer *out, size_t place, size_t alignment)
{
    fom_writer length = {out->bytes, out->room, place, false};
    size_t start = place + 4 + fom_wire_gap(place + 4, alignment);
    fom_wire_put_bits(&length, out->at - start, 4, false);
}

static inline size_t fom_wire_written(const fom_writer *out)
{
    return out->failed ? FOM_UNENCODABLE : out->at;
}

/* Reading */

static inline bool fom_wire_expect(fom_reader *in, bool condition)
{
    if (!condition) {
        in->failed = true;
        in->end = in->at;
    }
    return !in->failed;
}

/* The next `size` bytes, or NULL if there are none or too few. */
static inline const uint8_t *fom_wire_take(fom_reader *in, size_t size)
{
    if (!fom_wire_expect(in, size <= in->end - in->at) || !size)
        return NULL;
    in->at += size;
    return in->bytes + (in->at - size);
}

static inline void fom_wire_skip(fom_reader *in, size_t alignment)
{
    fom_wire_take(in, fom_wire_gap(in->at, alignment));
}

static inline void fom_wire_skip_in_dialect(fom_reader *in, unsigned dialect, size_t alignment)
{
    if (in->dialect & dialect)
        fom_wire_skip(in, alignment);
}

static inline uint64_t fom_wire_get_unsigned(fom_reader *in, unsigned size, bool little_endian)
{
    const uint8_t *place = fom_wire_take(in, size);
    uint64_t bits = 0;
    if (!place)
        return 0;
#pragma GCC unroll 8
    for (unsigned i = 0; i < size; i++)
        bits |= (uint64_t)place[little_endian ? i : size - 1 - i] << (8 * i);
    return bits;
}

static inline int64_t fom_wire_get_signed(fom_reader *in, unsigned size, bool little_endian)
{
    uint64_t sign = (uint64_t)1 << (8 * size - 1);
    return (int64_t)((fom_wire_get_unsigned(in, size, little_endian) ^ sign) - sign);
}

static inline double fom_wire_get_float(fom_reader *in, unsigned size, bool little_endian)
{
    uint64_t wide = fom_wire_get_unsigned(in, size, little_endian);
    uint32_t narrow = (uint32_t)wide;
    /* Widening makes a NaN quiet, unless the compiler leaves it out. This gives the same bits either way. */
    if ((narrow & 0x7fffffffU) > 0x7f800000U)
        narrow |= 0x00400000U;
    float single;
    double value;
    memcpy(&single, &narrow, sizeof single);
    memcpy(&value, &wide, sizeof value);
    return size == sizeof narrow ? (double)single : value;
}

/* `count` if it is within the bounds and so many elements could be left, and otherwise 0. */
static inline size_t fom_wire_check_count(fom_reader *in, uint64_t count, size_t least, size_t most,
                                          size_t element_size)
{
    bool possible = count >= least && count <= most && count <= (in->end - in->at) / element_size;
    return fom_wire_expect(in, possible) ? (size_t)count : 0;
}

/* The most elements that a lengthless array can have. */
static inline size_t fom_wire_count_left(const fom_reader *in, size_t most, size_t element_size)
{
    size_t count = (in->end - in->at) / element_size;
    return count < most ? count : most;
}

/* The number of integers before the first that is 0. */
static inline size_t fom_wire_count_to_zero(const fom_reader *in, unsigned size, size_t alignment)
{
    fom_reader ahead = *in;
    size_t count = 0;
    for (; fom_wire_get_unsigned(&ahead, size, false); count++)
        fom_wire_skip(&ahead, alignment);
    return count;
}

/* Room for `*count` elements. If there is none, it fails and sets the count to 0. */
static inline void *fom_wire_reserve(fom_reader *in, size_t *count, size_t element_size)
{
    fom_storage *storage = in->storage;
    if (!*count)
        return NULL;
    size_t start = storage ? storage->used + fom_wire_gap((uintptr_t)storage->memory + storage->used, 8) : 0;
    if (!storage || start > storage->size || *count > (storage->size - start) / element_size) {
        fom_wire_expect(in, false);
        *count = 0;
        return NULL;
    }
    storage->used = start + *count * element_size;
    return (uint8_t *)storage->memory + start;
}

/* Confines the reader to the alternative of an extendable record, and returns the end to restore. */
static inline size_t fom_wire_enter(fom_reader *in, size_t alignment)
{
    fom_wire_skip(in, 4);
    uint64_t length = fom_wire_get_unsigned(in, 4, false);
    fom_wire_skip(in, alignment);
    size_t end = in->end;
    if (fom_wire_expect(in, length <= end - in->at))
        in->end = in->at + (size_t)length;
    return end;
}

/* What is left of the alternative comes from a later version of the model, and is passed over. */
static inline void fom_wire_leave(fom_reader *in, size_t end)
{
    if (in->failed)
        return;
    in->at = in->end;
    in->end = end;
}

/* Reads exactly one value with `get`, in the first dialect that fits. `in` keeps the first failure. */
static inline bool fom_wire_decode(fom_reader *in, void (*get)(fom_reader *, void *), void *value)
{
    const fom_reader start = *in;
    size_t used = in->storage ? in->storage->used : 0;
    for (unsigned dialect = 0; dialect < FOM_WIRE_DIALECTS; dialect++) {
        fom_reader attempt = start;
        attempt.dialect = dialect;
        get(&attempt, value);
        if (!attempt.failed && attempt.at == attempt.end)
            return true;
        if (dialect == 0)
            *in = attempt;
        if (in->storage)
            in->storage->used = used;
    }
    return false;
}

#endif
