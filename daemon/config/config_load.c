/* Puts the settings together: the defaults for this machine, then the file, then the flags. */
#include "daemon/config/config.h"

#include "common/base/places.h"
#include "daemon/config/english.h"

#include <stdlib.h>
#include <unistd.h>

static char *find_file(const struct flags *flags)
{
    if (flags->config)
        return duplicate(flags->config);
    if (flags->dictionary_count || flags->no_dictionary || flags->default_dictionary)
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
    for (size_t i = 0; ok && i < flags->tier_count; i++)
        ok = config_add_list(source, flags->tiers[i], NULL, LIST_OF_TIER, error);
    return ok;
}

/* The source that a --dict adds to. Those of the flags stand before the file's, so that the first
 * of them is the default, and `named` counts them. */
static struct source *find_flag_source(struct config *config, struct span name, size_t *named,
                                       struct error *error)
{
    for (size_t i = 0; i < *named; i++)
        if (span_is(name, config->sources[i].name))
            return &config->sources[i];
    struct source *source = config_add_source(config, name, error);
    if (!source)
        return NULL;
    struct source added = *source;
    struct source *place = &config->sources[(*named)++];
    memmove(place + 1, place, (size_t)(source - place) * sizeof *source);
    *place = added;
    return place;
}

static bool add_flag_dictionaries(struct config *config, const struct flags *flags,
                                  struct error *error)
{
    size_t named = 0;
    for (size_t i = 0; i < flags->dictionary_count; i++) {
        struct span file = span_of(flags->dictionaries[i]);
        struct span name = span_cut(&file, '=');
        if (!file.size)
            return FAIL(error, ERROR_BAD_VALUE, "--dict takes NAME=FILE, not \"%s\"",
                        flags->dictionaries[i]);
        struct source *source = find_flag_source(config, name, &named, error);
        if (!source || !config_add_list(source, file.data, NULL, LIST_OF_WORDS, error))
            return false;
    }
    for (size_t i = 0; i < named; i++) {
        config->sources[i].options = flags->list_options;
        if (!config_add_flag_tiers(&config->sources[i], flags, error))
            return false;
    }
    return true;
}

static bool add_english(struct config *config, const struct flags *flags, struct error *error)
{
    struct source *source = config_add_source(config, span_of(ENGLISH_NAME), error);
    if (!source)
        return false;
    if (!flags->default_dictionary)
        source->options = flags->list_options;
    return config_add_list(source, ENGLISH_LIST, NULL, LIST_OF_WORDS, error) &&
           config_add_flag_tiers(source, flags, error);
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
        return add_english(config, flags, error);
    return !flags->tier_count || flags->dictionary_count ||
           FAIL(error, ERROR_BAD_REQUEST,
                "--tier goes with --dict; a configuration has the key tiers");
}
