/* probe SOCKET DEPTH LINES < REQUESTS > REPLIES
 *
 * A client for any server that answers a line with LINES lines. It sends DEPTH requests, waits for
 * their replies, and repeats. Standard error gets two lines: the longest and the median wait in
 * seconds. DEPTH requests must fit in the socket's buffer. */
#include "tests/bench/tool.h"

#include <stdio.h>
#include <unistd.h>

static void receive(int server, size_t lines)
{
    static char bytes[1 << 16];
    while (lines) {
        ssize_t count = read(server, bytes, sizeof bytes);
        if (count <= 0)
            errx(1, "the server closed the connection");
        for (ssize_t i = 0; i < count && lines; i++)
            lines -= bytes[i] == '\n';
        fwrite(bytes, 1, (size_t)count, stdout);
    }
}

int main(int argc, char **argv)
{
    size_t depth = argc == 4 ? strtoul(argv[2], NULL, 10) : 0, room = 0, waits = 0;
    char *requests = NULL;
    if (!depth || getdelim(&requests, &room, '\0', stdin) <= 0)
        errx(2, "usage: probe SOCKET DEPTH LINES < REQUESTS");
    size_t reply_lines = strtoul(argv[3], NULL, 10);
    struct sockaddr_un address = tool_address(argv[1]);
    int server = socket(AF_UNIX, SOCK_STREAM, 0);
    if (connect(server, (struct sockaddr *)&address, sizeof address))
        err(1, "%s", argv[1]);

    double *times = tool_need(calloc(room, sizeof *times));
    for (const char *first = requests, *end = requests; *first; first = end) {
        size_t lines = 0;
        while (*end && lines < depth)
            lines += *end++ == '\n';
        double start = tool_now();
        if (write(server, first, (size_t)(end - first)) != end - first)
            err(1, "write");
        receive(server, lines * reply_lines);
        times[waits++] = tool_now() - start;
    }
    double median = tool_median(times, waits);
    fprintf(stderr, "%.9f\n%.9f\n", times[waits ? waits - 1 : 0], median);
    free(times);
    free(requests);
    return 0;
}
