/* echo SOCKET
 *
 * The least that a server can do: one blocking read and one write for each request. */
#include "tests/bench/tool.h"

#include <unistd.h>

int main(int argc, char **argv)
{
    if (argc != 2)
        errx(2, "usage: echo SOCKET");
    struct sockaddr_un address = tool_address(argv[1]);
    int listener = socket(AF_UNIX, SOCK_STREAM, 0);
    if (bind(listener, (struct sockaddr *)&address, sizeof address) || listen(listener, 8))
        err(1, "%s", argv[1]);
    for (int client; (client = accept(listener, NULL, NULL)) >= 0; close(client)) {
        char bytes[4096];
        for (ssize_t count; (count = read(client, bytes, sizeof bytes)) > 0;)
            if (send(client, bytes, (size_t)count, MSG_NOSIGNAL) != count)
                break;
    }
    err(1, "accept");
}
