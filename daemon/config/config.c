/* Defaults and flags. config_file.c reads the YAML. */
#include "daemon/config/config.h"

#include "common/base/places.h"
#include "common/protocol/wire.h"
#include "common/rules/presets.h"
#include "daemon/board/board.h"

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

static char *find_file(const struct flags *flags)
{
    if (flags->config)
        return duplicate(flags->config);
    if (flags->dictionary_count || flags->no_dictionary)
        return NULL;
    char *own = places_user_path("XDG_CONFIG_HOME", ".config", "boggled/boggled.yaml");
    if (own && access(own, F_OK) == 0)
        return own;
    free(own);
    /* The system's file names the system's socket, which only root can make. */
    return geteuid() == 0 && access(SYSTEM_CONFIG, F_OK) == 0 ? duplicate(SYSTEM_CONFIG) : NULL;
}

bool config_add_flag_tiers(struct source *source, const struct flags *flags, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < flags->tier_count; i++) {
        char *text = places_expand_home(flags->tiers[i], error);
        ok = text && source_add_tier(source, text, error);
        free(text);
    }
    return ok;
}

/* The flags' dictionaries go before the file's, so that the first of them is the default. */
static bool add_flag_dictionaries(struct config *config, const struct flags *flags,
                                  struct error *error)
{
    for (size_t i = 0; i < flags->dictionary_count; i++) {
        struct span file = span_of(flags->dictionaries[i]);
        struct span name = span_cut(&file, '=');
        if (!file.size)
            return FAIL(error, ERROR_BAD_VALUE, "--dict takes NAME=FILE, not \"%s\"",
                        flags->dictionaries[i]);
        struct source *source = config_add_source(config, name, error);
        if (!source)
            return false;
        if (source < &config->sources[i])
            return FAIL(error, ERROR_BAD_VALUE, "--dict names \"%.*s\" twice", SHOWN(name));
        source->options = flags->list_options;
        char *path = places_expand_home(file.data, error);
        if (!path)
            return false;
        source_add_file(source, path, LIST_OF_WORDS);
        free(path);
        if (!config_add_flag_tiers(source, flags, error))
            return false;
        struct source added = *source;
        memmove(&config->sources[i + 1], &config->sources[i],
                (size_t)(source - &config->sources[i]) * sizeof *source);
        config->sources[i] = added;
    }
    return true;
}

static bool add_system_words(struct config *config, const struct flags *flags, struct error *error)
{
    struct source *source = places_check_system_words(error)
                                ? config_add_source(config, span_of("words"), error)
                                : NULL;
    if (!source)
        return false;
    source->options = flags->list_options;
    source->options.skip_capitalized = true;
    source_add_file(source, SYSTEM_WORDS, LIST_OF_WORDS);
    return config_add_flag_tiers(source, flags, error);
}

/* Requests get half of the memory, and buffers an eighth, which they may overshoot as they grow.
 * The rest is for dictionaries, threads, scratch and reloads. */
static void fit_defaults(struct config *config, struct capacity capacity)
{
    struct limits *limits = &config->limits;
    const uint64_t mebibytes = size_max(capacity.memory / MIB, 8);
    config->capacity = capacity;
    config->workers = (uint32_t)size_min(capacity.processors, 64);
    limits->total_request_bytes = size_min(limits->total_request_bytes, mebibytes / 2 * MIB);
    limits->total_buffer_bytes = size_min(limits->total_buffer_bytes, mebibytes / 8 * MIB);
    limits->request_bytes = size_min(limits->request_bytes, limits->total_request_bytes);
    limits->line_bytes = size_min(limits->line_bytes, limits->total_buffer_bytes);
}

bool config_load(struct config *config, const struct flags *flags, struct error *error)
{
    if (!config_init(config, error))
        return false;
    const char *test_root = getenv("BOGGLED_TEST_ROOT");
    fit_defaults(config, capacity_read(test_root ? test_root : ""));
    config->path = find_file(flags);
    if (config->path) {
        struct yaml_item root;
        bool ok = yaml_tree_read(config->path, &root, error) && config_apply(config, &root, error);
        yaml_tree_free(&root);
        if (!ok)
            return false;
    }
    const char *const overrides[][2] = {{"socket", flags->socket},
                                        {"workers", flags->workers},
                                        {"cache_dir", flags->cache_directory},
                                        {"kernel", flags->kernel}};
    for (size_t i = 0; i < COUNT_OF(overrides); i++)
        if (overrides[i][1] && !config_set(config, overrides[i][0], overrides[i][1], error))
            return false;
    if (!add_flag_dictionaries(config, flags, error))
        return false;
    if (!config->source_count && !flags->no_dictionary)
        return add_system_words(config, flags, error);
    return !flags->tier_count || flags->dictionary_count ||
           FAIL(error, ERROR_BAD_REQUEST,
                "--tier goes with --dict; a configuration has the key tiers");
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
