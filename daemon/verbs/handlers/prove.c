/* classes and prove: the work that a proof must do, and some of that work. */
#include "daemon/proof/prove.h"
#include "daemon/proof/class_list.h"
#include "daemon/proof/letter_groups.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/reply.h"
#include "daemon/verbs/tray_request.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

#define TREE_BYTES_MAX (768 * MIB)
/* With less, classes would be cut so small that a proof would never end. */
#define TREE_BYTES_MIN (2 * MIB)
#define BYTES_WORTH_WAITING_FOR (64 * MIB)

enum { BOARDS_IN_A_REPLY = 4096 };

/* It must not be moved. */
struct subject {
    struct tray tray;
    struct problem problem;
    char fingerprint[FINGERPRINT_SIZE];
};

struct proving {
    struct request *request;
    struct subject subject;
    struct symmetries symmetries;
    struct proof proof;
    struct store store;
    struct span given;    /* the classes that have not been started */
    struct buffer pieces; /* of the one that has, each after a space; the last is next */
    size_t boards;
};

static bool read_subject(struct subject *subject, struct request *request)
{
    struct tray_order order = tray_request_order(request, SIZE_MAX);
    order.shuns_dice = true;
    if (order.needs_dice && request->rules->dice[0])
        return FAIL(request->error, ERROR_BAD_VALUE,
                    "a proof cannot keep to dice, since it searches every board; try optimize");
    if (request_number(request, KEY_CLEAN))
        return FAIL(request->error, ERROR_BAD_VALUE,
                    "a proof cannot keep to clean, since it searches every board; try optimize");
    if (!order.rows && !order.fixed.size && !order.shape.data)
        return FAIL(request->error, ERROR_BAD_REQUEST, "a proof needs size, fixed or shape");
    if (!tray_init(&subject->tray, &order, request->context->workspace, request->error) ||
        !problem_init(&subject->problem, &subject->tray,
                      (enum goal)request_number(request, KEY_GOAL), request->error))
        return false;
    letter_groups_choose(&subject->problem);
    snprintf(subject->fingerprint, sizeof subject->fingerprint, "%016" PRIx64,
             problem_fingerprint(&subject->problem));
    return true;
}

static bool read_part(struct request *request, uint64_t *part, uint64_t *parts)
{
    const struct span text = request_text(request, KEY_PART);
    return !text.data || span_to_part(text, part, parts) ||
           FAIL(request->error, ERROR_BAD_VALUE,
                "part must be I/N, with I from 1 to N, as in 2/8, not \"%.*s\"", SHOWN(text));
}

static bool answer_classes(struct request *request)
{
    struct buffer *out = request->out;
    struct subject subject;
    struct class_list list;
    const struct problem *problem = &subject.problem;
    uint64_t part = 1;
    uint64_t parts = 1;
    if (!read_part(request, &part, &parts) || !read_subject(&subject, request))
        return false;
    if (!class_list_make(&list, problem, part - 1, parts, request->context->workspace))
        return request_halted(request);
    for (size_t group = 0; group < GROUP_COUNT && problem->groups[group].count; group++) {
        reply_add_line(out, "group", span_of(group ? "2" : "1"));
        wire_add_field(out, FIELD_VALUE, span_of(""));
        letter_set_print(&problem->groups[group], problem, out);
        buffer_add_byte(out, '\n');
    }
    for (size_t i = 0; i < list.count; i++) {
        reply_add_line(out, "class", span_of(problem->free_count ? "" : "-"));
        for (size_t place = 0; place < problem->free_count; place++)
            buffer_add_text(out, &(list.classes[i] >> place & 1 ? ",2" : ",1")[place == 0]);
        buffer_add_byte(out, '\n');
    }
    buffer_add_text(out, "ok");
    wire_add_number(out, FIELD_CLASSES, list.count);
    wire_add_field(out, FIELD_PROBLEM, span_of(subject.fingerprint));
    return request_end(request);
}

static bool take_board(void *context, const struct filling *board, const struct solution *solution)
{
    struct proving *proving = context;
    const struct problem *problem = &proving->subject.problem;
    struct filling images[SYMMETRIES_MAX];
    const size_t count = symmetries_list_images(&proving->symmetries, problem, board, images);
    for (size_t i = 0; i < (proving->proof.raises_target ? 1 : count); i++) {
        problem_fill(problem, &images[i]);
        tray_request_add_board(proving->request->out, problem->board, solution->score,
                               solution->count);
        buffer_add_byte(proving->request->out, '\n');
        proving->boards++;
    }
    return proving->boards < BOARDS_IN_A_REPLY;
}

/* Takes the next class to search. Its text lasts until a piece is added. */
static bool take_class(struct proving *proving, struct span *text)
{
    struct buffer *pieces = &proving->pieces;
    if (pieces->size == 0)
        return wire_next_argument(&proving->given, text);
    const char *space = memrchr(pieces->data, ' ', pieces->size);
    *text = span_after(buffer_span(pieces), (size_t)(space + 1 - pieces->data));
    pieces->size -= text->size + 1;
    return true;
}

static void add_piece(struct proving *proving, const struct board_class *class)
{
    buffer_add_byte(&proving->pieces, ' ');
    class_print(class, &proving->subject.problem, &proving->pieces);
}

/* Searches classes until the request's share is done. A limit that stops one leaves it in pieces,
 * which need less. Only a request that can get nowhere fails. */
static bool search_classes(struct proving *proving)
{
    struct request *request = proving->request;
    struct workspace *workspace = request->context->workspace;
    struct proof *proof = &proving->proof;
    const struct workspace_position start = workspace->position;
    const uint64_t most = request_number(request, KEY_CLASS_COUNT);
    struct board_class class;
    struct span text;
    for (uint64_t count = 0; count < most && take_class(proving, &text); count++) {
        if (!class_parse(&class, proof->problem, text, request->error))
            return false;
        /* A later class may equal the best, so that the answer does not depend on their order. */
        if (proof->raises_target)
            proof->target = size_max(proof->best, request_number(request, KEY_AT_LEAST));
        if (!prove_class(proof, &class) || (workspace->halt == HALT_TOTAL_MEMORY && count == 0 &&
                                            workspace->wanted < BYTES_WORTH_WAITING_FOR)) {
            add_piece(proving, &class);
            return (count && workspace->halt != HALT_SCORE) || request_halted(request);
        }
        for (size_t i = 0; i < proof->rest_count; i++)
            add_piece(proving, &proof->rest[i]);
        const bool is_over = workspace->halt == HALT_TIME || workspace->halt == HALT_TOTAL_MEMORY ||
                             clock_now() >= proof->pause_at;
        if (workspace->halt != HALT_NONE)
            store_free(&proving->store); /* so that it does not crowd out the pieces */
        workspace_rewind(workspace, start);
        workspace->halt = HALT_NONE;
        if (is_over || proving->boards >= BOARDS_IN_A_REPLY)
            break;
    }
    return true;
}

static uint64_t processor_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec;
}

/* Leaves room for the request's other needs, and for a proof on every worker. */
static size_t tree_memory(const struct request *request)
{
    const struct limits *limits = request->limits;
    const size_t share = limits->total_request_bytes / request->context->catalog->config.workers;
    return size_min(size_min(limits->request_bytes, share) / 8 * 7, TREE_BYTES_MAX);
}

/* Early enough that the time limit seldom has to stop a search. */
static uint64_t time_to_pause(const struct request *request)
{
    const uint64_t now = clock_now();
    const uint64_t deadline = request->context->workspace->allowance.deadline;
    return now + size_min(request_number(request, KEY_SLICE),
                          (deadline - size_min(now, deadline)) / 3 * 2 / MILLISECOND) *
                     MILLISECOND;
}

static bool answer_prove(struct request *request)
{
    const uint64_t started = processor_time();
    const struct span expected = request_text(request, KEY_PROBLEM);
    struct proving proving = {.request = request,
                              .store.workspace = request->context->workspace,
                              .given = request->words};
    if (!request_has(request, KEY_AT_LEAST))
        return FAIL(request->error, ERROR_BAD_REQUEST, "prove needs at_least");
    if (tree_memory(request) < TREE_BYTES_MIN)
        return FAIL(request->error, ERROR_TOO_LARGE,
                    "a proof needs the limit request_bytes, and total_request_bytes for each "
                    "worker, to be 3M or more");
    if (!read_subject(&proving.subject, request))
        return false;
    if (expected.data && !span_is(expected, proving.subject.fingerprint))
        return FAIL(request->error, ERROR_DICT_CHANGED,
                    "the words or the rules have changed: the problem is %s, not %.*s",
                    proving.subject.fingerprint, SHOWN(expected));
    symmetries_find(&proving.symmetries, &proving.subject.problem);
    proving.proof = (struct proof){.problem = &proving.subject.problem,
                                   .symmetries = &proving.symmetries,
                                   .target = request_number(request, KEY_AT_LEAST),
                                   .raises_target = request_number(request, KEY_RAISE),
                                   .store = &proving.store,
                                   .memory = tree_memory(request),
                                   .pause_at = time_to_pause(request),
                                   .take_board = take_board,
                                   .context = &proving};
    const bool ok = search_classes(&proving);
    store_free(&proving.store);
    size_t rest_count = 0;
    for (struct span text; ok && take_class(&proving, &text); rest_count++) {
        reply_add_line(request->out, "rest", text);
        buffer_add_byte(request->out, '\n');
    }
    buffer_free(&proving.pieces);
    if (!ok)
        return false;
    buffer_add_text(request->out, "ok");
    wire_add_number(request->out, FIELD_BOARDS, proving.boards);
    wire_add_number(request->out, FIELD_REST, rest_count);
    wire_add_number(request->out, FIELD_MICROSECONDS, (processor_time() - started) / MICROSECOND);
    return request_end(request);
}

const struct handler classes_handler = {answer_classes, .rules = BOUNDED_RULES, .lane = LANE_LONG};
const struct handler prove_handler = {answer_prove, .rules = BOUNDED_RULES, .lane = LANE_LONG};
