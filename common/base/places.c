#include "common/base/places.h"

#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

char *places_user_path(const char *variable, const char *fallback, const char *name)
{
    const char *directory = getenv(variable);
    const char *home = getenv("HOME");
    if (directory && directory[0] == '/')
        return format_string("%s/%s", directory, name);
    if (fallback && home && home[0] == '/')
        return format_string("%s/%s/%s", home, fallback, name);
    return NULL;
}

char *places_expand_home(const char *path, struct error *error)
{
    const char *home = getenv("HOME");
    if (path[0] != '~' || (path[1] && path[1] != '/'))
        return duplicate(path);
    if (home && home[0] == '/')
        return format_string("%s%s", home, path + 1);
    error_format(error, ERROR_BAD_VALUE, "%s: HOME is not set, so write the path in full", path);
    return NULL;
}

char *places_user_socket(void)
{
    return places_user_path("XDG_RUNTIME_DIR", NULL, "boggled.sock");
}

bool places_socket_address(const char *path, struct sockaddr_un *address, struct error *error)
{
    size_t size = strlen(path);
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    if (size == 0 || size >= sizeof address->sun_path)
        return FAIL(error, ERROR_BAD_VALUE, "a socket's path holds 1 to %zu bytes, not %zu: %s",
                    sizeof address->sun_path - 1, size, path);
    memcpy(address->sun_path, path, size + 1);
    return true;
}
