#include "hla/federate.h"

const struct kind_words kind_words[2] = {
    [FOM_OBJECT] = {"object class", "attribute", HLA_OBJECT_CLASS_NOT_DEFINED, HLA_ATTRIBUTE_NOT_DEFINED,
                    HLA_INVALID_OBJECT_CLASS_HANDLE, HLA_INVALID_ATTRIBUTE_HANDLE},
    [FOM_INTERACTION] = {"interaction class", "parameter", HLA_INTERACTION_CLASS_NOT_DEFINED,
                         HLA_INTERACTION_PARAMETER_NOT_DEFINED, HLA_INVALID_INTERACTION_CLASS_HANDLE,
                         HLA_INVALID_PARAMETER_HANDLE},
};

const char *hla_status_name(hla_status status)
{
#define NAME_OF(constant, name) [constant] = #name,
    static const char *const names[] = {[HLA_OK] = "OK", HLA_EXCEPTIONS(NAME_OF)};
#undef NAME_OF
    return (size_t)status < G_N_ELEMENTS(names) ? names[status] : "not a status";
}

void require_federate(fw_lp *lp)
{
    if (!layer_context(lp))
        fw_fail(lp, "called an HLA service, but is not a federate");
}

void explain_refusal(fw_lp *lp, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(federation_of(lp)->error, format, arguments);
    va_end(arguments);
}

const char *hla_error_message(fw_lp *lp)
{
    require_federate(lp);
    return federation_of(lp)->error->str;
}

/* The folder is left out so that the message is the same wherever the plug-in was built. */
void hla_fail(fw_lp *lp, hla_status status, const char *call, const char *file, int line)
{
    if (status == HLA_END_OF_RUN)
        loop_leave_if_finishing(lp);
    const char *slash = strrchr(file, '/');
    fw_fail(lp, "%s:%d: %.*s raised %s: %s", slash ? slash + 1 : file, line, (int)strcspn(call, "("), call,
            hla_status_name(status), hla_error_message(lp));
}
