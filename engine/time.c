#include <fedwarp/engine.h>
#include <glib.h>

fw_time_text fw_time_to_text(fw_time_type type, fw_time time)
{
    fw_time_text result;
    if (type == FW_INT64) {
        g_snprintf(result.text, sizeof result.text, "%" G_GINT64_FORMAT, time.integer);
        return result;
    }
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strtod(g_ascii_formatd(result.text, sizeof result.text, formats[i], time.real), NULL) == time.real)
            break;
    return result;
}
