/* Who can reach the server: its address, TLS and the password. */
#include "gateway/link.h"

#include <event2/listener.h>
#include <netdb.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

typedef struct addrinfo addrinfo;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(addrinfo, freeaddrinfo)

/* ---- The password ---- */

/* As a client sends it: an HLAunicodeString. Digests have one size, so comparing them tells nothing of its length. */
static void digest_password(const char *password, unsigned char *digest)
{
    glong count;
    g_autofree gunichar2 *units = g_utf8_to_utf16(password, -1, NULL, &count, NULL);
    unsigned char *encoded = g_malloc(4 + 2 * count);
    put_big_endian(encoded, 4, count);
    for (glong i = 0; i < count; i++)
        put_big_endian(encoded + 4 + 2 * i, 2, units[i]);
    SHA256(encoded, 4 + 2 * count, digest);
    g_free(encoded);
}

static char *read_password(fw_gateway *gateway, const char *path)
{
    enum { LONGEST_FILE = 1024 };
    char text[LONGEST_FILE + 2] = "";
    FILE *file = fopen(path, "rbe");
    size_t size = file ? fread(text, 1, LONGEST_FILE + 1, file) : 0;
    char *error =
        !file || ferror(file) ? g_strdup_printf("cannot read the password file %s: %s", path, g_strerror(errno)) : NULL;
    if (file)
        (void)fclose(file);
    if (error)
        return error;
    if (size > LONGEST_FILE || !g_utf8_validate_len(text, size, NULL))
        return g_strdup_printf("the password file %s is not UTF-8, or has more than 1024 bytes", path);
    char *password = text + (g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0),
         *end = password + strcspn(password, "\r\n");
    if (end == password || end[strspn(end, " \t\r\n")])
        return g_strdup_printf("the password file %s must have one line, which is the password", path);
    *end = '\0';
    digest_password(password, gateway->password_digest);
    gateway->has_password = true;
    return NULL;
}

/* The APIs of 2010 have no credentials, but their settings reach the server. NULL if those have no password. */
static char *password_in(const char *settings)
{
    static const char key[] = "\npassword=";
    g_autofree char *lines = g_strconcat("\n", settings, NULL);
    const char *line = strstr(lines, key);
    return line ? g_strndup(line + strlen(key), strcspn(line + strlen(key), "\r\n")) : NULL;
}

bool access_is_granted(const fw_gateway *gateway, const union value *credentials, const char *settings)
{
    if (!gateway->has_password)
        return true;
    unsigned char digest[SHA256_DIGEST_LENGTH];
    g_autofree char *password = password_in(settings);
    if (credentials && g_str_equal(credentials->credentials.type, "HLAplainTextPassword"))
        SHA256(credentials->credentials.data.data, credentials->credentials.data.size, digest);
    else
        digest_password(password ? password : "", digest);
    return CRYPTO_memcmp(digest, gateway->password_digest, sizeof digest) == 0;
}

/* ---- TLS ---- */

static char *tls_error(const char *what, const char *path)
{
    unsigned long code = ERR_peek_error();
    const char *reason =
        ERR_GET_LIB(code) == ERR_LIB_SYS ? g_strerror(ERR_GET_REASON(code)) : ERR_reason_error_string(code);
    ERR_clear_error();
    return g_strdup_printf("cannot use the %s %s: %s", what, path, reason ? reason : "it is not in PEM");
}

static char *set_up_tls(fw_gateway *gateway)
{
    const char *certificate = gateway->options.tls_certificate, *key = gateway->options.tls_key;
    if (!certificate || !key)
        return g_strdup("--tls-certificate and --tls-key go together");
    gateway->tls = SSL_CTX_new(TLS_server_method());
    if (!gateway->tls || SSL_CTX_use_certificate_chain_file(gateway->tls, certificate) != 1)
        return tls_error("certificate", certificate);
    SSL_CTX_set_default_passwd_cb_userdata(gateway->tls, ""); /* so that nothing asks at the terminal */
    if (SSL_CTX_use_PrivateKey_file(gateway->tls, key, SSL_FILETYPE_PEM) != 1 ||
        !SSL_CTX_check_private_key(gateway->tls))
        return tls_error("key", key);
    SSL_CTX_set_min_proto_version(gateway->tls, TLS1_2_VERSION);
    SSL_CTX_set_options(gateway->tls, SSL_OP_NO_RENEGOTIATION);
    SSL_CTX_set_mode(gateway->tls, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    return NULL;
}

/* ---- The address ---- */

static char *resolve(const char *text, addrinfo **found)
{
    const char *colon = strrchr(text, ':'), *port = colon ? colon + 1 : text;
    bool has_brackets = colon && *text == '[' && colon[-1] == ']';
    g_autofree char *host =
        g_strndup(text + has_brackets, colon ? (size_t)(colon - text - 2 * (ptrdiff_t)has_brackets) : 0);
    if (!g_ascii_string_to_unsigned(port, 10, 0, UINT16_MAX, NULL, NULL) || (!has_brackets && strchr(host, ':')))
        return g_strdup_printf("--listen: '%s' is not HOST:PORT or PORT, with a port from 0 to 65535", text);
    addrinfo hints = {.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    int cause = getaddrinfo(*host && !g_str_equal(host, "localhost") ? host : "127.0.0.1", port, &hints, found);
    return cause ? g_strdup_printf("--listen: cannot find the host '%s': %s", host, gai_strerror(cause)) : NULL;
}

static bool is_loopback(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)address)->sin6_addr);
    return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

static char *describe_address(int socket)
{
    struct sockaddr_storage address = {0};
    socklen_t size = sizeof address;
    char host[NI_MAXHOST] = "", port[NI_MAXSERV] = "";
    getsockname(socket, (struct sockaddr *)&address, &size);
    getnameinfo((struct sockaddr *)&address, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    return g_strdup_printf(address.ss_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host, port);
}

static void on_connection(struct evconnlistener *listener G_GNUC_UNUSED, evutil_socket_t socket,
                          struct sockaddr *peer G_GNUC_UNUSED, int size G_GNUC_UNUSED, void *gateway)
{
    link_accept(gateway, socket);
}

/* For want of file descriptors, as a rule. The next sweep tries again. */
static void on_failure(struct evconnlistener *listener, void *gateway G_GNUC_UNUSED)
{
    evconnlistener_disable(listener);
}

char *access_open(fw_gateway *gateway)
{
    const fw_gateway_options *options = &gateway->options;
    g_autoptr(addrinfo) address = NULL;
    char *error = resolve(options->listen, &address);
    if (!address)
        return error;
    if (!is_loopback(address->ai_addr) && !(options->tls_certificate && options->tls_key && options->password_file))
        return g_strdup_printf("--listen: %s is not a loopback address, so it needs TLS and a password: give "
                               "--tls-certificate, --tls-key and --password-file",
                               options->listen);
    if ((options->tls_certificate || options->tls_key) && (error = set_up_tls(gateway)))
        return error;
    if (options->password_file && (error = read_password(gateway, options->password_file)))
        return error;
    gateway->listener = evconnlistener_new_bind(gateway->base, on_connection, gateway,
                                                LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE,
                                                SOMAXCONN, address->ai_addr, (int)address->ai_addrlen);
    if (!gateway->listener)
        return g_strdup_printf("cannot listen on %s: %s", options->listen, g_strerror(errno));
    evconnlistener_set_error_cb(gateway->listener, on_failure);
    gateway->address = describe_address(evconnlistener_get_fd(gateway->listener));
    return NULL;
}
