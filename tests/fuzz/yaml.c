/* Any bytes, read as a configuration and as a rules file, are taken or refused with a message. */
#include "common/rules/dice_file.h"
#include "common/rules/rules_file.h"
#include "tests/fuzz/fixture.h"

static bool is_file(const struct yaml_item *rules)
{
    return rules && rules->kind == ITEM_SCALAR && rules_name_is_file(rules->text);
}

static bool names_a_file_of_dice(const struct yaml_item *item)
{
    const struct yaml_item *dice = yaml_item_find(item, "dice");
    bool names_one = dice && dice->kind == ITEM_SCALAR && dice_name_is_file(dice->text);
    for (size_t i = 0; i < item->count && !names_one; i++)
        names_one = names_a_file_of_dice(&item->children[i]);
    return names_one;
}

/* Apart from dice, rules files are the only ones that applying a configuration opens. */
static bool names_a_file(const struct yaml_item *root)
{
    const struct yaml_item *sets = yaml_item_find(root, "rule_sets");
    for (size_t i = 0; sets && i < sets->count; i++)
        if (is_file(&sets->children[i]))
            return true;
    return is_file(yaml_item_find(root, "rules"));
}

static void check_reads_back(const struct rules *rules)
{
    struct rules copy = *rules;
    struct error error;
    for (enum key_id key = FIRST_RULE; key < NUMBER_OF_KEYS; key++) {
        struct buffer printed = {0};
        struct buffer again = {0};
        rules_add_value(&printed, rules, key);
        REQUIRE(rules_set(&copy, key, buffer_span(&printed), &error));
        rules_add_value(&again, &copy, key);
        REQUIRE(span_equal(buffer_span(&printed), buffer_span(&again)));
        buffer_free(&printed);
        buffer_free(&again);
    }
}

static void read_as_rules(const struct yaml_item *root)
{
    struct rules rules;
    struct error error = {0};
    if (rules_from_item(root, &rules, &error))
        check_reads_back(&rules);
    else
        fixture_check_error(&error);
}

static void read_as_configuration(const struct yaml_item *root)
{
    struct config config;
    struct error error = {0};
    REQUIRE(config_init(&config, &error));
    if (config_apply(&config, root, &error))
        check_reads_back(&config.rules);
    else
        fixture_check_error(&error);
    config_free(&config);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer contents = fixture_copy(data, size);
    struct yaml_item root;
    struct error error = {0};
    if (yaml_tree_parse(&contents, "input.yaml", &root, &error)) {
        bool opens_dice = names_a_file_of_dice(&root);
        if (!opens_dice)
            read_as_rules(&root);
        if (!opens_dice && !names_a_file(&root))
            read_as_configuration(&root);
    } else {
        fixture_check_error(&error);
    }
    yaml_tree_free(&root);
    buffer_free(&contents);
    return 0;
}
