/* Replies come in the order of their requests, so a long request would keep the other workers
 * waiting for their next. Each therefore gets more classes than it can do, and the same time. */
#include "client/tools/proof/schedule.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#define SLICE_MIN (50 * MILLISECOND)
#define SLICE_MAX (10 * SECOND)

enum {
    CLASSES_IN_A_REQUEST = 256,
    BYTES_IN_A_REQUEST = 16384,
    BOARDS_QUICK_TO_SAVE = 10000,
    REFUSALS_MAX = 30,
};

struct schedule {
    struct ledger *ledger;
    struct client *client;
    const char *path;
    struct buffer *lanes; /* for each worker, the classes that it has, each after a space */
    uint64_t started_at, next_save;
    size_t untouched_at_start;
    unsigned refusals; /* in a row, by a daemon that was busy */
};

static void add_under_way(const struct schedule *schedule, struct buffer *out)
{
    for (size_t i = 0; i < schedule->ledger->plan->workers; i++)
        buffer_add_span(out, buffer_span(&schedule->lanes[i]));
}

/* A piece of a class has letters, and a class of the plan has none. */
static size_t count_whole(struct span classes)
{
    size_t count = 0;
    for (struct span class; wire_next(&classes, &class);)
        count += span_count(class, '1') + span_count(class, '2') > span_count(class, ',');
    return count;
}

static size_t count_untouched(const struct schedule *schedule)
{
    const struct ledger *ledger = schedule->ledger;
    size_t count =
        ledger->plan->class_count - ledger->started + count_whole(buffer_span(&ledger->rest));
    for (size_t i = 0; i < ledger->plan->workers; i++)
        count += count_whole(buffer_span(&schedule->lanes[i]));
    return count;
}

/* In nanoseconds, or UINT64_MAX until there is something to go by. */
static uint64_t time_left(const struct schedule *schedule)
{
    const size_t left = count_untouched(schedule);
    const size_t done = schedule->untouched_at_start - size_min(left, schedule->untouched_at_start);
    return done ? (clock_now() - schedule->started_at) / done * (left + 1) : UINT64_MAX;
}

static void show_progress(const struct schedule *schedule)
{
    const struct ledger *ledger = schedule->ledger;
    const struct plan *plan = ledger->plan;
    const uint64_t left = time_left(schedule);
    output_progress(&schedule->client->output, "%zu of %zu classes; %s %" PRIu64 "%s%s%s",
                    plan->class_count - count_untouched(schedule), plan->class_count,
                    plan->wants_best ? "to beat:" : "found:",
                    plan->wants_best ? plan->at_least : ledger->found.count,
                    left == UINT64_MAX ? "" : "; about ",
                    left == UINT64_MAX ? "" : duration_of((double)left / SECOND).text,
                    left == UINT64_MAX ? "" : " left");
}

static bool save(struct schedule *schedule)
{
    if (!schedule->path)
        return true;
    const uint64_t start = clock_now();
    struct buffer under_way = {0};
    add_under_way(schedule, &under_way);
    const bool ok = ledger_save(schedule->ledger, buffer_span(&under_way), schedule->path,
                                &schedule->client->error);
    buffer_free(&under_way);
    if (schedule->ledger->found.count > BOARDS_QUICK_TO_SAVE)
        schedule->next_save = clock_now() + 10 * (clock_now() - start);
    return ok;
}

static size_t count_waiting(const struct ledger *ledger)
{
    return span_count(buffer_span(&ledger->rest), ' ') + ledger->plan->class_count -
           ledger->started;
}

/* The class that came back last is next, so that few are in pieces at a time. */
static void take_class(struct ledger *ledger, struct buffer *lane)
{
    struct buffer *rest = &ledger->rest;
    if (rest->size == 0) {
        buffer_printf(lane, " %.*s", WHOLE(ledger->plan->classes[ledger->started]));
        ledger->started++;
        return;
    }
    const size_t start = (size_t)((char *)memrchr(rest->data, ' ', rest->size) - rest->data);
    buffer_add_span(lane, span_after(buffer_span(rest), start));
    rest->size = start;
}

static void on_reply(const struct ticket *ticket, const struct reply *reply);

static void hand_out(struct schedule *schedule)
{
    struct ledger *ledger = schedule->ledger;
    struct link *link = &schedule->client->link;
    const size_t workers = ledger->plan->workers;
    /* Short at first, to show progress, and at last, so that the workers end together. */
    const uint64_t slice = size_min(clock_now() - schedule->started_at, time_left(schedule)) / 8;
    size_t idle = workers - link->ticket_count;
    for (size_t number = 0; number < workers && count_waiting(ledger); number++) {
        struct buffer *lane = &schedule->lanes[number];
        if (lane->size)
            continue;
        const size_t share =
            size_min((count_waiting(ledger) - 1) / idle-- + 1, CLASSES_IN_A_REQUEST);
        for (size_t i = 0; i < share && lane->size < BYTES_IN_A_REQUEST; i++)
            take_class(ledger, lane);
        plan_start_request(ledger->plan,
                           size_min(size_max(slice, SLICE_MIN), SLICE_MAX) / MILLISECOND);
        buffer_add_span(&link->requests, buffer_span(lane));
        link_queue(link,
                   (struct ticket){.handle = on_reply, .context = schedule, .number = number});
    }
}

static bool take_reply(struct ledger *ledger, const struct reply *reply, struct error *error)
{
    if (reply->error) {
        *error = *reply->error;
        return false;
    }
    ledger->microseconds += wire_number(reply->fields, FIELD_MICROSECONDS);
    struct span *rest = allocate(span_count(reply->lines, '\n') + 1, sizeof *rest);
    size_t count = 0;
    struct reply_line line;
    for (struct span lines = reply->lines; reply_next_tagged(&lines, "rest", &line);)
        rest[count++] = line.name;
    while (count--)
        buffer_printf(&ledger->rest, " %.*s", WHOLE(rest[count]));
    free(rest);
    return ledger_add_boards(ledger, reply->lines, error);
}

static void on_reply(const struct ticket *ticket, const struct reply *reply)
{
    struct schedule *schedule = ticket->context;
    struct client *client = schedule->client;
    struct buffer *lane = &schedule->lanes[ticket->number];
    const bool is_busy = reply->error && reply->error->code == ERROR_BUSY;
    schedule->refusals = is_busy ? schedule->refusals + 1 : 0;
    if (is_busy && schedule->refusals <= REFUSALS_MAX) {
        /* Hours of work should not end because another user needed room for a moment. */
        buffer_add_span(&schedule->ledger->rest, buffer_span(lane));
        usleep(10000 * schedule->refusals);
    } else if (!take_reply(schedule->ledger, reply, &client->error)) {
        client->link.is_stopped = true;
        return;
    }
    lane->size = 0;
    if (clock_now() >= schedule->next_save && !save(schedule))
        client->link.is_stopped = true;
    show_progress(schedule);
    hand_out(schedule);
}

bool schedule_run(struct ledger *ledger, const char *path)
{
    const size_t workers = ledger->plan->workers;
    struct schedule schedule = {.ledger = ledger,
                                .client = ledger->plan->maker.client,
                                .path = path,
                                .lanes = allocate(workers, sizeof *schedule.lanes),
                                .started_at = clock_now()};
    schedule.untouched_at_start = count_untouched(&schedule);
    bool ok = count_waiting(ledger) == 0 || save(&schedule);
    if (ok && count_waiting(ledger)) {
        schedule.client->output.next_progress = 0;
        show_progress(&schedule);
        hand_out(&schedule);
        ok = link_drain(&schedule.client->link) && save(&schedule);
    }
    for (size_t i = 0; i < workers; i++) {
        assert(!ok || (schedule.lanes[i].size == 0 && count_waiting(ledger) == 0));
        buffer_free(&schedule.lanes[i]);
    }
    free(schedule.lanes);
    return ok;
}
