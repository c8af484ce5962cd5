/* The table of commands, and the parts of them that have a file of their own in this folder. */
#pragma once

#include "client/setup/client.h"

/* Ended by one whose name is NULL. */
extern const struct command commands[];

/* Returns NULL and fills `error` if there is no such command. */
const struct command *command_find(const char *name, struct error *error);

/* Appends the help on a topic or command, or on the program if `name` is NULL. `rules` is both, and
 * `prefers_topic` chooses. */
bool help_add(struct buffer *out, const char *name, bool prefers_topic, struct error *error);

/* Connects, and starts the request of a command that makes only one. If its verb takes a board,
 * that is taken off the arguments. */
bool command_start_request(struct client *client);

/* Adds the arguments to that request, as words. */
void command_add_arguments(struct client *client);

/* Adds the command's keys to that request, and waits for the reply. */
bool command_call(struct client *client, struct reply *reply);

/* All three; and prints the reply. */
bool command_ask(struct client *client);

bool solve_run(struct client *client);
bool find_run(struct client *client);
bool lookup_run(struct client *client);
bool check_run(struct client *client);
bool trace_run(struct client *client);
bool fit_run(struct client *client);
bool cover_run(struct client *client);
bool rules_run(struct client *client);
bool stats_run(struct client *client);

void solve_draw(struct client *client, const struct reply *reply);
void summary_draw(struct client *client, const struct reply *reply);
void find_draw(struct client *client, const struct reply *reply);
void lookup_draw(struct client *client, const struct reply *reply);
void paths_draw(struct client *client, const struct reply *reply);
void check_draw(struct client *client, const struct reply *reply);
void trace_draw(struct client *client, const struct reply *reply);
void fit_draw(struct client *client, const struct reply *reply);
void cover_draw(struct client *client, const struct reply *reply);
void dicts_draw(struct client *client, const struct reply *reply);
void rules_draw(struct client *client, const struct reply *reply);
void stats_draw(struct client *client, const struct reply *reply);

/* Draws the board of a reply's `lines`, and lists the words of the "placed" lines in `placed`. The
 * words of a cover share no tile, so its picture shows them all. */
void fit_draw_placements(struct client *client, struct span lines, struct span placed,
                         bool is_cover);
