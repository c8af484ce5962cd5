/* roll: each board is a request of its own, so any count stays within the daemon's limits, and
 * spreads over its workers. */
#include "client/commands.h"

#include "client/dealing.h"
#include "common/wire.h"

static void on_board(const struct ticket *ticket, const struct reply *reply)
{
    struct dealing *dealing = ticket->context;
    struct client *client = dealing->client;
    if (reply->error)
        client->error = *reply->error;
    if (reply->error || !dealing_print(dealing, reply->lines))
        client->link.is_stopped = true;
    output_progress(&client->output, "%zu boards", dealing->printed);
}

bool run_roll(struct client *client)
{
    struct dealing dealing = {0};
    uint64_t count = 1;
    bool ok = options_number(&client->options, "count", 1, &count, &client->error) &&
              dealing_start(&dealing, client);
    for (uint64_t number = 0; ok && number < count; number++) {
        buffer_add_text(&client->link.requests, "roll");
        buffer_add_span(&client->link.requests, buffer_span(&dealing.keys));
        wire_add_number(&client->link.requests, "first", number);
        ok = link_submit(&client->link, (struct ticket){.handle = on_board, .context = &dealing});
    }
    ok = ok && client_drain(client);
    dealing_free(&dealing);
    return ok;
}
