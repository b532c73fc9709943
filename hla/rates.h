/* Update rates. They count logical time, so that a run does not depend on the wall clock. */
#ifndef HLA_RATES_H
#define HLA_RATES_H

#include "hla/books.h"

/* The bits of a positive double, or RATE_UNLIMITED: so they compare as the rates do, and none is 0. */
typedef uint64_t rate;
#define RATE_UNLIMITED UINT64_MAX

/* NULL is the default. */
hla_status rates_find(fw_lp *lp, const char *name, rate *found);
const char *rates_name(const fw_lp *lp, rate of);

rate rates_of(const fw_lp *lp, const fom_class *class, uint32_t attribute_index);
void rates_set(fw_lp *lp, const fom_class *class, uint32_t word, uint64_t bits, rate wanted);

/* Drops the values of a reflection that come too soon after the last. Returns how many are left. */
size_t rates_thin_out(fw_lp *lp, hla_instance instance, const fom_class *class, hla_value *values,
                      const hla_message *view);
void rates_forget(fw_lp *lp, hla_instance instance, const fom_class *class);

#endif
