#include "play/net/link.h"

#include "core/base/text.h"

#include <stdio.h>
#include <string.h>

static const char host_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_";

bool mst_address_parse(const char *text, mst_address *address, mst_error *error) {
    char copy[sizeof address->host];
    if (snprintf(copy, sizeof copy, "%s", text ? text : "") >= (int)sizeof copy) {
        return mst_fail(error, "the address is too long");
    }
    char *cursor = copy;
    const char *host = mst_text_trim(mst_text_split(&cursor, ':'));
    if (cursor && strchr(cursor, ':')) {
        return mst_fail(error, "%s: write an IPv4 address or a name, then a port, as in 192.168.1.5:%d", text,
                        MST_DEFAULT_PORT);
    }
    int64_t port = MST_DEFAULT_PORT;
    if (cursor && (!mst_text_to_integer(mst_text_trim(cursor), &port) || port < 0 || port > UINT16_MAX)) {
        return mst_fail(error, "%s: the port should be a number up to %d", text, UINT16_MAX);
    }
    if (host[strspn(host, host_characters)]) {
        return mst_fail(error, "%s: is not an IPv4 address or the name of a machine", text);
    }
    if (!cursor && host[0] && !host[strspn(host, "0123456789")]) {
        return mst_fail(error, "%s: put the address before the port, as in 192.168.1.5:%s", host, host);
    }
    snprintf(address->host, sizeof address->host, "%s", host);
    address->port = (int)port;
    return true;
}
