/* Refusing a service. */
#ifndef HLA_STATUS_H
#define HLA_STATUS_H

#include <fedwarp/hla.h>

/* Returns from the calling service unless the step succeeds. */
#define TRY(step)                                       \
    do {                                                \
        hla_status step_status = (step);                \
        if (__builtin_expect(step_status != HLA_OK, 0)) \
            return step_status;                         \
    } while (0)

/* Has the value `status`, and keeps the message for hla_error_message. */
#define REFUSE(lp, status, ...) (explain_refusal(lp, __VA_ARGS__), refusal(status))
void explain_refusal(fw_lp *lp, const char *format, ...) FW_PRINTF(2, 3) __attribute__((cold));

/* Tells the compiler that a status from a table is not HLA_OK. It is a macro since the analyser stops following calls.
 */
#define refusal(status)                \
    __extension__({                    \
        hla_status refused = (status); \
        if (refused == HLA_OK)         \
            __builtin_unreachable();   \
        refused;                       \
    })

/* Fails the event if the LP is not a federate. */
void require_federate(fw_lp *lp);

/* What differs between the services for object classes and those for interaction classes. */
struct kind_words {
    const char *class_noun, *member_noun;
    hla_status class_not_defined, member_not_defined, invalid_class_handle, invalid_member_handle;
};
extern const struct kind_words kind_words[2];

/* For messages. */
#define TIME_TEXT(lp, time) (fw_time_to_text((lp)->time_type, time).text)

#endif
