#include "numbers.h"

#include <charconv>

char *write_signed(char *to, int64_t number)
{
    return std::to_chars(to, to + NUMBER_BYTES, number).ptr;
}

char *write_unsigned(char *to, uint64_t number)
{
    return std::to_chars(to, to + NUMBER_BYTES, number).ptr;
}

char *write_float(char *to, float number)
{
    return std::to_chars(to, to + NUMBER_BYTES, number).ptr;
}

char *write_double(char *to, double number)
{
    return std::to_chars(to, to + NUMBER_BYTES, number).ptr;
}
