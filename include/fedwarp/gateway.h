/* The server of the HLA 4 Federate Protocol, through which outside federates join a run. */
#ifndef FEDWARP_GATEWAY_H
#define FEDWARP_GATEWAY_H

#include <fedwarp/run.h>

typedef struct fw_gateway fw_gateway;

typedef struct fw_gateway_options {
    const char *listen; /* HOST:PORT, [HOST]:PORT, or PORT for loopback. Port 0 picks a free one. */
    const char *tls_certificate, *tls_key, *password_file; /* an address that is not loopback needs all three */
    const char *wait_for;                                  /* names, with commas between */
    int64_t seats, queue_limit;
    double lost_timeout, silent_timeout, settling_time; /* in seconds */
} fw_gateway_options;

/* The rows of an option table for all but `listen`. The struct is at the offset `at` in the table's own. */
#define FW_GATEWAY_FIELD(at, name) ((at) + offsetof(fw_gateway_options, name))
// clang-format off
#define FW_GATEWAY_OPTIONS(at) \
    {"wait-for", FW_TEXT, FW_GATEWAY_FIELD(at, wait_for), NULL, \
     "stay at time 0 for the outside federates of these names, with commas between"}, \
    {"settling-time", FW_REAL, FW_GATEWAY_FIELD(at, settling_time), "2", \
     "seconds without a call after which such a federate counts as ready", .min = 0, .max = 1e9}, \
    {"seats", FW_INTEGER, FW_GATEWAY_FIELD(at, seats), "1024", \
     "outside federates that may be connected at once", .min = 1, .max = 65536}, \
    {"lost-timeout", FW_REAL, FW_GATEWAY_FIELD(at, lost_timeout), "30", \
     "seconds that an outside federate has to resume a lost connection", .min = 0, .max = 1e9}, \
    {"silent-timeout", FW_REAL, FW_GATEWAY_FIELD(at, silent_timeout), "180", \
     "seconds that it may send nothing, not even a heartbeat", .min = 0.01, .max = 1e9}, \
    {"queue-limit", FW_BYTES, FW_GATEWAY_FIELD(at, queue_limit), "16M", \
     "bytes unread by an outside federate at which its senders are held back", .min = 4096, .max = 1 << 30}, \
    {"tls-certificate", FW_TEXT, FW_GATEWAY_FIELD(at, tls_certificate), NULL, \
     "speak TLS, with this chain of certificates in PEM"}, \
    {"tls-key", FW_TEXT, FW_GATEWAY_FIELD(at, tls_key), NULL, "the certificate's private key, in PEM"}, \
    {"password-file", FW_TEXT, FW_GATEWAY_FIELD(at, password_file), NULL, \
     "admit only federates that give the password in this file"}
// clang-format on

/* Every rank makes one, and only that of rank 0 `listens`, which it does from this call on. The texts of `options` must
 * last. The process should ignore SIGPIPE. */
FW_API fw_gateway *fw_gateway_open(const fw_gateway_options *options, bool listens, char **error);

/* HOST:PORT in numbers, for one that listens. */
FW_API const char *fw_gateway_address(const fw_gateway *gateway);

/* Makes the run with these settings admit outside federates to its model's federation. The gateway tells of federates
 * that it gives up through the settings' `warn`. */
FW_API void fw_gateway_attach(fw_gateway *gateway, fw_settings *settings);

/* Like fw_run on MPI_COMM_NULL, with no model: clients create and destroy federations until it is interrupted. */
FW_API fw_report *fw_gateway_serve(fw_gateway *gateway, const fw_settings *settings);

/* Call after the run. Tells the federates that it has ended, and gives them a few seconds to take their leave. NULL is
 * ignored. */
FW_API void fw_gateway_close(fw_gateway *gateway);

#endif
