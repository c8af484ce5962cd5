#include "client/link/link.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICKETS_MAX = 16384, SEND_AT = 32768, READ_SIZE = 262144 };

void link_open(struct link *link, int fd, pid_t child)
{
    link->fd = fd;
    link->child = child;
    link->tickets = reallocate(NULL, TICKETS_MAX, sizeof *link->tickets);
}

static struct ticket take_ticket(struct link *link)
{
    struct ticket ticket = link->tickets[link->first_ticket];
    link->first_ticket = (link->first_ticket + 1) % TICKETS_MAX;
    link->ticket_count--;
    return ticket;
}

void link_close(struct link *link)
{
    if (!link->tickets)
        return;
    close(link->fd);
    if (link->child && (link->ticket_count || link->is_stopped))
        kill(link->child, SIGKILL); /* it may be compiling, and would not notice */
    if (link->child)
        waitpid(link->child, NULL, 0);
    while (link->ticket_count)
        free(take_ticket(link).error);
    free(link->tickets);
    buffer_free(&link->requests);
    buffer_free(&link->replies);
}

static bool lose(struct link *link, const char *cause)
{
    int status = 0;
    error_format(&link->failure, ERROR_UNREACHABLE, "lost the daemon with %zu request%s open: %s",
                 link->ticket_count, plural(link->ticket_count), cause);
    shutdown(link->fd, SHUT_RDWR);
    if (link->child && waitpid(link->child, &status, 0) > 0) {
        link->child = 0;
        /* A private daemon that could not start has said why. */
        if (WIFEXITED(status) && WEXITSTATUS(status) == STATUS_BAD_INPUT)
            link->failure = (struct error){ERROR_BAD_FILE, ""};
        if (WIFEXITED(status) && WEXITSTATUS(status) == STATUS_LIMIT)
            link->failure = (struct error){ERROR_TOO_LARGE, ""};
    }
    return false;
}

static bool is_last_line(struct span line)
{
    if (line.size < 2 || (line.data[0] != 'o' && line.data[0] != 'e'))
        return false;
    return span_is(line, "ok") || span_starts(line, "ok ") || span_starts(line, "err ");
}

/* For text that starts with a data line: the size of some whole lines, none of which starts as "ok"
 * and "err" do. Most lines are words, so it looks at many bytes at once. */
static size_t skip_data_lines(struct span text)
{
    typedef uint8_t block __attribute__((vector_size(16), aligned(1), may_alias));
    size_t at = 0;
    for (; at + 2 * sizeof(block) < text.size; at += 2 * sizeof(block)) {
        const block *ends = (const block *)(text.data + at);
        const block *starts = (const block *)(text.data + at + 1);
        const block hits = (block)(((ends[0] == '\n') & ((starts[0] == 'o') | (starts[0] == 'e'))) |
                                   ((ends[1] == '\n') & ((starts[1] == 'o') | (starts[1] == 'e'))));
        uint64_t halves[2];
        memcpy(halves, &hits, sizeof halves);
        if (halves[0] | halves[1])
            break;
    }
    const char *end = at ? memrchr(text.data, '\n', at) : NULL;
    return end ? (size_t)(end + 1 - text.data) : 0;
}

/* Returns false if the next reply has not all arrived. */
static bool take_reply(struct link *link, struct reply *reply, struct error *error)
{
    struct span rest = span_after(buffer_span(&link->replies), link->scanned);
    while (rest.size) {
        const size_t skipped = rest.data[0] == 'w' ? skip_data_lines(rest) : 0;
        link->scanned += skipped;
        rest = span_after(rest, skipped);
        struct span line = span_cut(&rest, '\n');
        if (!rest.data)
            return false;
        size_t start = link->scanned;
        link->scanned += line.size + 1;
        if (!is_last_line(line))
            continue;
        *reply = (struct reply){.lines = {link->replies.data + link->taken, start - link->taken}};
        link->taken = link->scanned;
        if (span_cut(&line, ' ').data[0] == 'o') {
            reply->fields = line;
            return true;
        }
        *reply = (struct reply){.code = span_cut(&line, ' '), .error = error};
        struct buffer message = {0}; /* which may quote a word that was escaped */
        wire_add_unescaped(&message, line);
        error_format(error, error_from_token(reply->code), "%.*s", WHOLE(message));
        buffer_free(&message);
        return true;
    }
    return false;
}

static void handle_replies(struct link *link)
{
    while (link->ticket_count && !link->is_stopped) {
        const struct ticket *next = &link->tickets[link->first_ticket];
        struct error error;
        struct reply reply = {.error = next->error};
        if (next->error)
            reply.code = span_of(error_token(next->error->code));
        if (!next->is_local && !take_reply(link, &reply, &error))
            return;
        struct ticket ticket = take_ticket(link);
        ticket.handle(&ticket, &reply);
        free(ticket.error);
    }
}

static void send_some(struct link *link)
{
    if (link->sent < link->requests.size && !link->cannot_send) {
        ssize_t size = send(link->fd, link->requests.data + link->sent,
                            link->requests.size - link->sent, MSG_NOSIGNAL | MSG_DONTWAIT);
        link->sent += size > 0 ? (size_t)size : 0;
        /* A daemon that is stopping still sends the replies that it owes. */
        link->cannot_send = size < 0 && errno != EAGAIN && errno != EINTR;
    }
    if (link->sent == link->requests.size || link->cannot_send)
        link->sent = link->requests.size = 0;
}

static bool receive_some(struct link *link)
{
    buffer_drop(&link->replies, link->taken);
    link->scanned -= link->taken;
    link->taken = 0;
    ssize_t size =
        recv(link->fd, buffer_reserve(&link->replies, READ_SIZE), READ_SIZE, MSG_DONTWAIT);
    if (size > 0)
        link->replies.size += (size_t)size;
    else if (size == 0 || (errno != EAGAIN && errno != EINTR))
        return lose(link, size ? strerror(errno) : "it closed the connection");
    return true;
}

static bool is_going(const struct link *link)
{
    return !link->failure.code && !link->is_stopped;
}

/* Waits once for the socket, or for `input` if that is not NULL, and does what can then be done. */
static bool wait_once(struct link *link, struct pollfd *input)
{
    struct pollfd states[] = {
        {link->fd, (short)(POLLIN | (link->requests.size ? POLLOUT : 0)), 0},
        input ? *input : (struct pollfd){.fd = -1},
    };
    if (!link->before_wait(link->context) || (link->deadline && clock_now() >= link->deadline))
        link->is_stopped = true;
    /* The timeout covers a signal that comes just before the call. */
    if (poll(states, COUNT_OF(states), 200) < 0 && errno != EINTR)
        return lose(link, strerror(errno));
    if (input)
        *input = states[1];
    if (states[0].revents & ~POLLOUT && !receive_some(link))
        return false;
    handle_replies(link);
    send_some(link);
    return is_going(link);
}

static bool catch_up(struct link *link)
{
    if (!is_going(link))
        return false;
    handle_replies(link);
    send_some(link);
    return is_going(link);
}

void link_queue(struct link *link, struct ticket ticket)
{
    assert(link->ticket_count < TICKETS_MAX);
    if (!ticket.is_local)
        buffer_add_byte(&link->requests, '\n');
    link->tickets[(link->first_ticket + link->ticket_count++) % TICKETS_MAX] = ticket;
}

bool link_submit(struct link *link, struct ticket ticket)
{
    if (!is_going(link)) {
        free(ticket.error);
        return false;
    }
    link_queue(link, ticket);
    if (link->requests.size < SEND_AT && link->ticket_count < TICKETS_MAX)
        return true;
    bool ok = catch_up(link);
    while (ok && (link->requests.size || link->ticket_count > TICKETS_MAX * 3 / 4))
        ok = wait_once(link, NULL);
    return ok;
}

bool link_drain(struct link *link)
{
    bool ok = catch_up(link);
    while (ok && link->ticket_count)
        ok = wait_once(link, NULL);
    return ok;
}

bool link_await(struct link *link, int fd)
{
    struct pollfd input = {.fd = fd, .events = POLLIN};
    if (poll(&input, 1, 0) > 0)
        return is_going(link);
    bool ok = catch_up(link);
    while (ok && !input.revents)
        ok = wait_once(link, &input);
    return ok;
}

struct call {
    struct reply *reply;
    struct error *error;
};

static void keep_reply(const struct ticket *ticket, const struct reply *reply)
{
    const struct call *call = ticket->context;
    *call->reply = *reply;
    if (reply->error)
        call->reply->error = memcpy(call->error, reply->error, sizeof *call->error);
}

bool link_call(struct link *link, struct reply *reply, struct error *error)
{
    struct call call = {reply, error};
    *reply = (struct reply){0};
    if (link_submit(link, (struct ticket){.handle = keep_reply, .context = &call}) &&
        link_drain(link))
        return !reply->error;
    if (link->failure.code)
        *error = link->failure;
    return false;
}
