/* Who gives way to whom, whose turn is next, and what a request is charged. */
#include "tests/unit/unit.h"

enum { HOG = 1001, OTHER };

/* Each row is a way in which one user could take everything: a limit, and what the other needs. */
TEST(the_user_who_holds_everything_gives_way_and_gets_nothing_back)
{
    static const struct {
        enum resource resource;
        size_t limit, needed;
    } rows[] = {
        {RESOURCE_CONNECTIONS, 10000, 1},
        {RESOURCE_REQUEST_MEMORY, 2048 * MIB, MIB},
        {RESOURCE_BUFFERS, 256 * MIB, 20 * KIB},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const enum resource resource = rows[i].resource;
        struct budget budget;
        budget_init(&budget, 1);
        budget.limits[resource] = rows[i].limit;
        struct account *hog = budget_open_account(&budget, HOG, false);
        struct account *other = budget_open_account(&budget, OTHER, false);
        struct account *root = budget_open_account(&budget, 0, true);
        assert_true(account_may_have(hog, resource, rows[i].limit));
        account_add(hog, resource, rows[i].limit);
        assert_false(account_may_have(hog, resource, 1));
        assert_ptr_equal(account_find_donor(other, resource, rows[i].needed), hog);
        assert_ptr_equal(account_find_donor(root, resource, rows[i].needed), hog);
        assert_null(account_find_donor(other, resource, rows[i].limit));

        account_give_back(hog, resource, rows[i].needed);
        account_add(other, resource, rows[i].needed);
        assert_false(account_may_have(hog, resource, 1));
        budget_free(&budget);
    }
}

TEST(greedy_users_end_with_equal_shares)
{
    struct budget budget;
    struct account *users[3];
    budget_init(&budget, 1);
    budget.limits[RESOURCE_CONNECTIONS] = 90;
    for (size_t i = 0; i < COUNT_OF(users); i++) {
        users[i] = budget_open_account(&budget, HOG + (uid_t)i, false);
        while (account_may_have(users[i], RESOURCE_CONNECTIONS, 1)) {
            if (!budget_has_room(&budget, RESOURCE_CONNECTIONS, 1))
                account_give_back(account_find_donor(users[i], RESOURCE_CONNECTIONS, 1),
                                  RESOURCE_CONNECTIONS, 1);
            account_add(users[i], RESOURCE_CONNECTIONS, 1);
        }
    }
    for (size_t i = 0; i < COUNT_OF(users); i++)
        assert_in_range(users[i]->held[RESOURCE_CONNECTIONS], 29, 31);
    budget_free(&budget);
}

TEST(root_gets_in_among_equals_but_cannot_crowd_them_out)
{
    struct budget budget;
    budget_init(&budget, 1);
    budget.limits[RESOURCE_CONNECTIONS] = 1;
    struct account *hog = budget_open_account(&budget, HOG, false);
    struct account *root = budget_open_account(&budget, 0, true);
    account_add(hog, RESOURCE_CONNECTIONS, 1);
    assert_false(
        account_may_have(budget_open_account(&budget, OTHER, false), RESOURCE_CONNECTIONS, 1));
    assert_ptr_equal(account_find_donor(root, RESOURCE_CONNECTIONS, 1), hog);
    account_add(root, RESOURCE_CONNECTIONS, PRIVILEGED_CONNECTIONS);
    assert_null(account_find_donor(root, RESOURCE_CONNECTIONS, 1));
    budget_free(&budget);
}

TEST(accounts_do_not_pile_up_and_those_in_use_or_refused_stay)
{
    struct budget budget;
    budget_init(&budget, 1);
    account_add(budget_open_account(&budget, HOG, false), RESOURCE_CONNECTIONS, 1);
    budget_open_account(&budget, OTHER, false)->refused++;
    for (uid_t user = 2000; user < 3000; user++)
        budget_open_account(&budget, user, false);
    size_t count = 0;
    for (const struct account *account = budget.accounts; account; account = account->next)
        count++;
    assert_in_range(count, 3, 100);
    assert_int_equal(budget_open_account(&budget, HOG, false)->held[RESOURCE_CONNECTIONS], 1);
    assert_int_equal(budget_open_account(&budget, OTHER, false)->refused, 1);
    budget_free(&budget);
}

TEST(room_that_was_paid_ahead_serves_a_request_when_all_else_is_taken)
{
    struct budget budget;
    struct holder holder;
    struct workspace workspace;
    budget_init(&budget, 1);
    budget.limits[RESOURCE_REQUEST_MEMORY] = 1000;
    holder_init(&holder, budget_open_account(&budget, OTHER, false));
    start_workspace(&workspace);
    workspace.holder = &holder;
    account_add(budget_open_account(&budget, HOG, false), RESOURCE_REQUEST_MEMORY, 900);
    assert_true(workspace_charge(&workspace, 60));
    assert_false(workspace_charge(&workspace, 240));
    assert_int_equal(workspace.wanted, 300);
    workspace_reset(&workspace);

    holder_add(&holder, workspace.prepaid = 300);
    assert_true(workspace_charge(&workspace, 60) && workspace_charge_lasting(&workspace, 240));
    assert_false(workspace_charge(&workspace, 1));
    workspace_free(&workspace);
    holder_give_back(&holder, workspace.prepaid);
    assert_int_equal(holder.request_bytes, 240);
    assert_int_equal(budget_held(&budget, RESOURCE_REQUEST_MEMORY), 1140);
    budget_free(&budget);
}

/* Flows a and b are one user's, and c is another's. Each letter queues an item of that flow, and
 * each dot serves one. */
static void expect_order(const char *script, bool finishes_each, const char *expected)
{
    struct fair_queue queue = {0};
    struct fair_user users[2] = {0};
    struct fair_flow flows[] = {{.user = &users[0]}, {.user = &users[0]}, {.user = &users[1]}};
    struct fair_item items[64];
    struct buffer order = {0};
    for (size_t i = 0; script[i]; i++) {
        if (script[i] != '.') {
            fair_queue_push(&queue, &flows[script[i] - 'a'], &items[i]);
            continue;
        }
        struct fair_flow *flow = fair_queue_next(&queue);
        assert_non_null(flow);
        assert_non_null(fair_queue_pop(&queue, flow));
        buffer_add_byte(&order, (char)('a' + (flow - flows)));
        if (finishes_each)
            fair_queue_finish(&queue, flow);
    }
    expect_text(buffer_span(&order), expected);
    buffer_free(&order);
}

TEST(users_take_turns_and_so_do_the_connections_of_each)
{
    expect_order("aaaabb......", true, "ababaa");
    expect_order("aaaabb.ccc........", true, "acbcacbaa");
}

TEST(a_newcomer_goes_before_a_user_with_many_requests_under_way)
{
    expect_order("aaaaaaaa....ccc....", false, "aaaaccca");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_user_who_holds_everything_gives_way_and_gets_nothing_back),
        cmocka_unit_test(greedy_users_end_with_equal_shares),
        cmocka_unit_test(root_gets_in_among_equals_but_cannot_crowd_them_out),
        cmocka_unit_test(accounts_do_not_pile_up_and_those_in_use_or_refused_stay),
        cmocka_unit_test(room_that_was_paid_ahead_serves_a_request_when_all_else_is_taken),
        cmocka_unit_test(users_take_turns_and_so_do_the_connections_of_each),
        cmocka_unit_test(a_newcomer_goes_before_a_user_with_many_requests_under_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
