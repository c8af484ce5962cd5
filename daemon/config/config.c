#include "daemon/config/config.h"

#include "common/base/file.h"
#include "common/base/places.h"
#include "common/protocol/wire.h"
#include "common/rules/presets.h"
#include "daemon/board/board.h"
#include "daemon/config/english.h"

#include <stdlib.h>
#include <unistd.h>

#define LIMIT(field) offsetof(struct limits, field)
#define GIB (1024 * MIB)
#define DAY (UINT64_C(24) * 3600 * 1000)

const struct limit_key limit_keys[] = {
    {"request_seconds", LIMIT_SECONDS, LIMIT(request_milliseconds), 1, 30000, 365 * DAY},
    {"grace_seconds", LIMIT_SECONDS, LIMIT(grace_milliseconds), 0, 10000, DAY},
    {"line_bytes", LIMIT_BYTES, LIMIT(line_bytes), 64, 36 * MIB, 2 * GIB},
    {"board_cells", LIMIT_COUNT, LIMIT(board_cells), 1, UINT64_C(4096) * 4096, BOARD_CELLS_MAX},
    {"request_bytes", LIMIT_BYTES, LIMIT(request_bytes), 0, GIB, 1024 * GIB},
    {"output_bytes", LIMIT_BYTES, LIMIT(output_bytes), 1, 2 * MIB, 1024 * GIB},
    {"upload_words", LIMIT_COUNT, LIMIT(upload_words), 0, 5000000, 100000000},
    {"extra_words", LIMIT_COUNT, LIMIT(extra_words), 0, 5000, 100000},
    {"connections", LIMIT_COUNT, LIMIT(connections), 1, 10000, 1000000},
    {"total_request_bytes", LIMIT_BYTES, LIMIT(total_request_bytes), 0, 2 * GIB, 1024 * GIB},
    {"total_buffer_bytes", LIMIT_BYTES, LIMIT(total_buffer_bytes), MIB, 256 * MIB, 1024 * GIB},
};
const size_t limit_key_count = COUNT_OF(limit_keys);

static char *default_cache_directory(void)
{
    const char *from_systemd = getenv("CACHE_DIRECTORY");
    if (from_systemd && from_systemd[0] == '/') /* a list, separated by colons */
        return span_duplicate((struct span){from_systemd, strcspn(from_systemd, ":")});
    return places_user_path("XDG_CACHE_HOME", ".cache", "boggled");
}

bool config_init(struct config *config, struct error *error)
{
    *config = (struct config){
        .socket = geteuid() == 0 ? duplicate(SYSTEM_SOCKET) : places_user_socket(),
        .socket_mode = 0660,
        .cache_directory = default_cache_directory(),
        .workers = 1,
        .capacity = {1, UINT64_MAX, UINT64_MAX},
        .kernel = kernel_best(),
        .rule_sets = allocate(preset_count, sizeof *config->rule_sets),
        .rule_set_count = preset_count,
    };
    for (const struct limit_key *key = limit_keys; key < limit_keys + limit_key_count; key++)
        *(uint64_t *)((char *)&config->limits + key->offset) = key->initial;
    for (size_t i = 0; i < preset_count; i++) {
        config->rule_sets[i].name = duplicate(presets[i].name);
        if (!preset_load(span_of(presets[i].name), &config->rule_sets[i].rules, error))
            return false;
    }
    return preset_load(span_of(PRESET_DEFAULT), &config->rules, error);
}

struct source *config_add_source(struct config *config, struct span name, struct error *error)
{
    if (!wire_is_name(name)) {
        error_format(error, ERROR_BAD_VALUE, "\"%.*s\" cannot name a dictionary: " WIRE_NAME_RULE,
                     SHOWN(name));
        return NULL;
    }
    size_t at = 0;
    while (at < config->source_count && !span_is(name, config->sources[at].name))
        at++;
    if (at == config->source_count)
        config->sources =
            reallocate(config->sources, ++config->source_count, sizeof(struct source));
    else
        source_free(&config->sources[at]);
    config->sources[at] = (struct source){.name = span_duplicate(name)};
    return &config->sources[at];
}

char *config_path(const char *name, const char *file, struct error *error)
{
    char *expanded = places_expand_home(name, error);
    if (!expanded || !file)
        return expanded;
    char *path = file_beside(file, expanded);
    free(expanded);
    return path;
}

bool config_add_list(struct source *source, const char *name, const char *file, enum list_use use,
                     struct error *error)
{
    char *path =
        strcmp(name, ENGLISH_LIST) == 0 ? english_find(error) : config_path(name, file, error);
    bool ok = path;
    if (ok && use == LIST_OF_TIER)
        ok = source_add_tier(source, path, error);
    else if (ok)
        source_add_file(source, path, use);
    free(path);
    return ok;
}

const struct rules *config_find_rules(const struct config *config, struct span name,
                                      struct error *error)
{
    for (size_t i = 0; i < config->rule_set_count; i++)
        if (span_is(name, config->rule_sets[i].name))
            return &config->rule_sets[i].rules;
    struct buffer names = {0};
    for (size_t i = 0; i < config->rule_set_count; i++)
        buffer_printf(&names, "%s%s", i ? ", " : "", config->rule_sets[i].name);
    error_format(error, ERROR_UNKNOWN_RULES, "no rules are called \"%.*s\"; there are %s",
                 SHOWN(name), buffer_string(&names));
    buffer_free(&names);
    return NULL;
}

void config_add_fixed(const struct config *config, struct buffer *out)
{
    const char *socket = config->socket ? config->socket : "";
    const char *group = config->socket_group ? config->socket_group : "";
    buffer_printf(out, "socket=%s%csocket_mode=%o%csocket_group=%s%cworkers=%u%ckernel=%s", socket,
                  0, config->socket_mode, 0, group, 0, config->workers, 0,
                  kernel_name(config->kernel));
}

void config_list_changes(const struct config *config, struct span fixed, struct buffer *keys)
{
    struct buffer settings = {0};
    config_add_fixed(config, &settings);
    for (struct span rest = buffer_span(&settings); rest.size;) {
        struct span setting = span_cut(&rest, '\0');
        if (!span_equal(setting, span_cut(&fixed, '\0')))
            wire_add_item(keys, span_cut(&setting, '='));
    }
    buffer_free(&settings);
}

void config_free(struct config *config)
{
    for (size_t i = 0; i < config->source_count; i++)
        source_free(&config->sources[i]);
    for (size_t i = 0; i < config->rule_set_count; i++)
        free(config->rule_sets[i].name);
    free(config->sources);
    free(config->rule_sets);
    free(config->path);
    free(config->socket);
    free(config->socket_group);
    free(config->cache_directory);
    *config = (struct config){0};
}
