/* The keys of the configuration file. */
#include "daemon/config/config.h"

#include "common/base/places.h"
#include "common/protocol/wire.h"
#include "common/rules/rules_file.h"

#include <inttypes.h>
#include <stdlib.h>

static bool refuse_key(const struct yaml_item *item, struct suggestion *suggestion,
                       struct error *error)
{
    error_format(error, ERROR_UNKNOWN_KEY, "unknown key \"%s\"%s", item->key, suggestion->text);
    return FAIL_IN(error, item);
}

/* A key whose value is null keeps its default, as if it were left out. */
static const struct yaml_item *find_item(const struct yaml_item *map, const char *key)
{
    const struct yaml_item *item = yaml_item_find(map, key);
    return item && !item->is_null ? item : NULL;
}

/* The path that a scalar names, which the caller frees, or NULL. */
static char *read_path(const struct yaml_item *item, struct error *error)
{
    char *path = config_path(item->text, item->file, error);
    if (!path)
        (void)FAIL_IN(error, item);
    return path;
}

static bool replace(char **setting, const char *value)
{
    free(*setting);
    *setting = duplicate(value);
    return true;
}

static bool set_socket(struct config *config, const char *value)
{
    return replace(&config->socket, value);
}

static bool set_socket_group(struct config *config, const char *value)
{
    return replace(&config->socket_group, value);
}

static bool set_cache_directory(struct config *config, const char *value)
{
    return replace(&config->cache_directory, value);
}

static bool set_socket_mode(struct config *config, const char *value)
{
    unsigned long mode = strtoul(value, NULL, 8);
    config->socket_mode = (uint32_t)mode;
    return strspn(value, "01234567") == strlen(value) && strlen(value) >= 3 && mode <= 0777;
}

static bool set_workers(struct config *config, const char *value)
{
    uint64_t workers = 0;
    bool ok = span_to_number(span_of(value), &workers) && workers >= 1 && workers <= 1024;
    config->workers = (uint32_t)workers;
    return ok;
}

static bool set_kernel(struct config *config, const char *value)
{
    enum kernel kernel = kernel_best();
    while (kernel > 0 && strcmp(value, "auto") != 0 && strcmp(value, kernel_name(kernel)) != 0)
        kernel--;
    config->kernel = kernel;
    return strcmp(value, "auto") == 0 || strcmp(value, kernel_name(kernel)) == 0;
}

static bool parse_limit(const struct limit_key *key, struct span text, uint64_t *value)
{
    static const char *const suffixes[] = {"K", "M", "G", "KiB", "MiB", "GiB"};
    if (key->unit == LIMIT_SECONDS)
        return span_to_thousandths(text, value);
    for (size_t i = 0; key->unit == LIMIT_BYTES && i < COUNT_OF(suffixes); i++) {
        if (span_ends(text, suffixes[i])) {
            text.size -= strlen(suffixes[i]);
            text.size -= span_ends(text, " ");
            return span_to_number(text, value) &&
                   !__builtin_mul_overflow(*value, KIB << 10 * (i % 3), value);
        }
    }
    return span_to_number(text, value);
}

static bool read_limit(struct config *config, const struct yaml_item *item, struct error *error)
{
    struct suggestion suggestion = {.typed = span_of(item->key)};
    for (const struct limit_key *key = limit_keys; key < limit_keys + limit_key_count; key++) {
        suggestion_offer(&suggestion, key->name);
        if (strcmp(item->key, key->name) != 0)
            continue;
        if (item->is_null)
            return true;
        uint64_t *value = (uint64_t *)((char *)&config->limits + key->offset);
        if (!yaml_item_expect(item, ITEM_SCALAR, error))
            return false;
        if (parse_limit(key, span_of(item->text), value) && *value >= key->least &&
            *value <= key->most)
            return true;
        double scale = key->unit == LIMIT_SECONDS ? 1000 : 1;
        error_format(error, ERROR_BAD_VALUE, "%s takes a number from %.15g to %.15g%s, not \"%s\"",
                     key->name, (double)key->least / scale, (double)key->most / scale,
                     key->unit == LIMIT_BYTES ? " (K, M or G may follow it)" : "", item->text);
        return FAIL_IN(error, item);
    }
    return refuse_key(item, &suggestion, error);
}

static bool read_files(struct source *source, const struct yaml_item *item, enum list_use use,
                       struct error *error)
{
    bool is_list = item->kind == ITEM_LIST;
    for (size_t i = 0; i < (is_list ? item->count : 1); i++) {
        const struct yaml_item *file = is_list ? &item->children[i] : item;
        if (file->kind != ITEM_SCALAR || !file->text[0] || file->is_null) {
            error_format(error, ERROR_BAD_VALUE, "%s takes a file, or a list of files%s", item->key,
                         use == LIST_OF_TIER && file->kind == ITEM_MAP
                             ? "; write FILE:N with no space"
                             : "");
            return FAIL_IN(error, file);
        }
        if (!config_add_list(source, file->text, file->file, use, error))
            return FAIL_IN(error, file);
    }
    return true;
}

static bool read_list_option(struct source *source, enum key_id id, const struct yaml_item *item,
                             struct error *error)
{
    bool is_list = item->kind == ITEM_LIST && key_table[id].type == TYPE_LETTERS;
    for (size_t i = 0; i < (is_list ? item->count : 1); i++) {
        const struct yaml_item *value = is_list ? &item->children[i] : item;
        if (!yaml_item_expect(value, ITEM_SCALAR, error))
            return false;
        if (!list_options_set(&source->options, id, span_of(value->text), error))
            return FAIL_IN(error, value);
    }
    return true;
}

static bool check_dictionary_key(const struct yaml_item *item, struct error *error)
{
    static const char *const file_keys[] = {"words", "ban", "tiers"};
    struct suggestion suggestion = {.typed = span_of(item->key)};
    for (size_t i = 0; i < COUNT_OF(file_keys); i++) {
        if (span_is(suggestion.typed, file_keys[i]))
            return true;
        suggestion_offer(&suggestion, file_keys[i]);
    }
    if (list_options_has_key(&suggestion))
        return true;
    return refuse_key(item, &suggestion, error);
}

static bool read_dictionary(struct config *config, const struct yaml_item *item,
                            struct error *error)
{
    struct source *source = config_add_source(config, span_of(item->key), error);
    if (!source)
        return FAIL_IN(error, item);
    if (!yaml_item_expect(item, ITEM_MAP, error))
        return false;
    for (size_t i = 0; i < item->count; i++)
        if (!check_dictionary_key(&item->children[i], error))
            return false;
    const struct yaml_item *words = find_item(item, "words");
    const struct yaml_item *ban = find_item(item, "ban");
    const struct yaml_item *tiers = find_item(item, "tiers");
    if (words && !read_files(source, words, LIST_OF_WORDS, error))
        return false;
    if (source->file_count == 0) {
        error_format(error, ERROR_BAD_VALUE, "dictionary %s needs \"words: FILE\"", item->key);
        return FAIL_IN(error, item);
    }
    if ((ban && !read_files(source, ban, LIST_OF_BANS, error)) ||
        (tiers && !read_files(source, tiers, LIST_OF_TIER, error)))
        return false;
    for (enum key_id id = 0; id < NUMBER_OF_KEYS; id++) {
        const struct yaml_item *option =
            key_is_list_option(&key_table[id]) ? find_item(item, key_table[id].name) : NULL;
        if (option && !read_list_option(source, id, option, error))
            return false;
    }
    return true;
}

/* Rules are a name, a file, or keys written in place. */
static bool read_rules_into(const struct config *config, const struct yaml_item *item,
                            struct rules *rules, struct error *error)
{
    if (item->kind != ITEM_SCALAR)
        return rules_from_item(item, rules, error);
    if (rules_name_is_file(item->text)) {
        char *path = read_path(item, error);
        bool ok = path && (rules_from_file(path, rules, error) || FAIL_IN(error, item));
        free(path);
        return ok;
    }
    const struct rules *named = config_find_rules(config, span_of(item->text), error);
    if (!named)
        return FAIL_IN(error, item);
    *rules = *named;
    return true;
}

static bool read_rules(struct config *config, const struct yaml_item *item, struct error *error)
{
    return read_rules_into(config, item, &config->rules, error);
}

/* A set may take a preset's name, so that a preset added later cannot break a configuration. */
static bool read_rule_set(struct config *config, const struct yaml_item *item, struct error *error)
{
    struct rules rules;
    if (!wire_is_name(span_of(item->key))) {
        error_format(error, ERROR_BAD_VALUE, "\"%s\" cannot name rules: " WIRE_NAME_RULE,
                     item->key);
        return FAIL_IN(error, item);
    }
    if (!read_rules_into(config, item, &rules, error))
        return false;
    size_t at = 0;
    while (at < config->rule_set_count && strcmp(config->rule_sets[at].name, item->key) != 0)
        at++;
    if (at == config->rule_set_count) {
        config->rule_sets =
            reallocate(config->rule_sets, ++config->rule_set_count, sizeof *config->rule_sets);
        config->rule_sets[at].name = duplicate(item->key);
    }
    config->rule_sets[at].rules = rules;
    return true;
}

/* Keys are read in this order, whatever their order in the file. */
static const struct config_key {
    const char *name;
    bool (*set)(struct config *config, const char *value); /* for a single value */
    const char *expects;
    bool (*read)(struct config *config, const struct yaml_item *item, struct error *error);
    bool is_path;
    bool is_map; /* `read` takes each entry */
} config_keys[] = {
    {"socket", .set = set_socket, .expects = "a path", .is_path = true},
    {"socket_mode", .set = set_socket_mode, .expects = "an octal mode such as 0660"},
    {"socket_group", .set = set_socket_group, .expects = "a group"},
    {"cache_dir", .set = set_cache_directory, .expects = "a directory", .is_path = true},
    {"workers", .set = set_workers, .expects = "a number from 1 to 1024"},
    {"kernel", .set = set_kernel,
     .expects = "auto, portable, or on a processor that has it avx2 or avx512"},
    {"limits", .read = read_limit, .is_map = true},
    {"dictionaries", .read = read_dictionary, .is_map = true},
    {"rule_sets", .read = read_rule_set, .is_map = true},
    {"rules", .read = read_rules},
};

static const struct config_key *find_key(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(config_keys); i++)
        if (strcmp(name, config_keys[i].name) == 0)
            return &config_keys[i];
    return NULL;
}

bool config_set(struct config *config, const char *key, const char *value, struct error *error)
{
    const struct config_key *known = find_key(key);
    assert(known && known->set);
    char *text = known->is_path ? places_expand_home(value, error) : duplicate(value);
    bool ok = text &&
              ((text[0] && known->set(config, text)) ||
               FAIL(error, ERROR_BAD_VALUE, "%s takes %s, not \"%s\"", key, known->expects, value));
    free(text);
    return ok;
}

static bool apply_key(struct config *config, const struct config_key *key,
                      const struct yaml_item *item, struct error *error)
{
    if (key->read && !key->is_map)
        return key->read(config, item, error);
    if (!yaml_item_expect(item, key->is_map ? ITEM_MAP : ITEM_SCALAR, error))
        return false;
    if (key->read) {
        for (size_t i = 0; i < item->count; i++)
            if (!key->read(config, &item->children[i], error))
                return false;
        return true;
    }
    char *value = key->is_path && item->text[0] ? read_path(item, error) : duplicate(item->text);
    bool ok = value && (config_set(config, key->name, value, error) || FAIL_IN(error, item));
    free(value);
    return ok;
}

bool config_apply(struct config *config, const struct yaml_item *root, struct error *error)
{
    for (size_t i = 0; i < root->count; i++) {
        if (find_key(root->children[i].key))
            continue;
        struct suggestion suggestion = {.typed = span_of(root->children[i].key)};
        for (size_t key = 0; key < COUNT_OF(config_keys); key++)
            suggestion_offer(&suggestion, config_keys[key].name);
        return refuse_key(&root->children[i], &suggestion, error);
    }
    for (size_t key = 0; key < COUNT_OF(config_keys); key++) {
        const struct yaml_item *item = find_item(root, config_keys[key].name);
        if (item && !apply_key(config, &config_keys[key], item, error))
            return false;
    }
    return true;
}
