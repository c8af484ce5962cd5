/* Prints the words on a board, with their scores. It needs only the C library. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/* Sends the request. Returns the stream of its reply, or NULL with errno set. */
static FILE *ask(const struct sockaddr_un *address, const char *board)
{
    int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    if (fd < 0)
        return NULL;
    FILE *reply = NULL;
    if (connect(fd, (const struct sockaddr *)address, sizeof *address) == 0 &&
        dprintf(fd, "solve %s\n", board) > 0)
        reply = fdopen(fd, "r");
    if (!reply)
        close(fd);
    return reply;
}

static void add_word(FILE *words, const char *line)
{
    const char *score = strstr(line, " score=");
    if (score)
        fprintf(words, "%.*s %llu\n", (int)strcspn(line, " "), line,
                strtoull(score + strlen(" score="), NULL, 10));
}

/* Returns whether the reply ended in ok. Lines with unknown tags are passed over. */
static bool read_reply(FILE *reply, FILE *words)
{
    char *line = NULL;
    size_t capacity = 0;
    bool is_ok = false;
    bool is_err = false;
    while (!is_ok && !is_err && getline(&line, &capacity, reply) > 0 && strchr(line, '\n')) {
        is_ok = strncmp(line, "ok ", 3) == 0 || strcmp(line, "ok\n") == 0;
        is_err = strncmp(line, "err ", 4) == 0;
        if (strncmp(line, "word ", 5) == 0)
            add_word(words, line + 5);
    }
    if (!is_ok)
        fputs(is_err ? line + 4 : "the connection ended\n", stderr);
    free(line);
    return is_ok;
}

int main(int argc, char **argv)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (argc != 3 || strlen(argv[1]) >= sizeof address.sun_path) {
        fputs("usage: solve SOCKET BOARD\n", stderr);
        return 2;
    }
    memcpy(address.sun_path, argv[1], strlen(argv[1]) + 1);
    FILE *reply = ask(&address, argv[2]);
    if (!reply) {
        perror(argv[1]);
        return 1;
    }

    /* An err voids the lines before it, so the words are held back until the ok. */
    char *text = NULL;
    size_t size = 0;
    FILE *words = open_memstream(&text, &size);
    bool ok = words && read_reply(reply, words);
    ok = words && fclose(words) == 0 && ok && fputs(text, stdout) >= 0;
    free(text);
    fclose(reply);
    return ok ? 0 : 1;
}
