/* yardstick WORDS < BOARDS
 *
 * The textbook solver, which speeds are measured against: a pointer for each letter in every trie
 * node, and a recursive search. A board is a line of a-z with / between rows, and q is the Qu tile.
 * It prints what `bogglectl score` does under the classic rules. Standard error gets two lines: the
 * seconds spent loading, then the seconds spent solving. */
#include "tests/bench/tool.h"

#include <ctype.h>
#include <stdio.h>

/* WALL marks the border and the tiles in use. No node has a child for it. */
enum { WALL = 26 };

struct trie {
    struct trie *next[WALL + 1];
    char *spelling;
    unsigned letters, stamp;
};

static struct trie root;
static long width;
static struct tally {
    unsigned stamp;
    long points, words;
    const struct trie *longest;
} tally;

static void insert(char *word)
{
    unsigned letters = 0;
    for (; word[letters]; letters++) {
        word[letters] = (char)tolower((unsigned char)word[letters]);
        if (word[letters] < 'a' || word[letters] > 'z')
            return;
    }
    if (letters < 3)
        return;
    struct trie *node = &root;
    for (unsigned i = 0; i < letters; i++) {
        int letter = word[i] - 'a';
        if (word[i] == 'q') {
            if (word[i + 1] != 'u')
                return;
            i++;
        }
        if (!node->next[letter])
            node->next[letter] = tool_need(calloc(1, sizeof *node));
        node = node->next[letter];
    }
    if (!node->spelling)
        node->spelling = tool_need(strdup(word));
    node->letters = letters;
}

static void record(struct trie *node)
{
    static const int points_from_three[] = {1, 1, 2, 3, 5};
    const struct trie *best = tally.longest;
    node->stamp = tally.stamp;
    tally.words++;
    tally.points += node->letters >= 8 ? 11 : points_from_three[node->letters - 3];
    if (!best || best->letters < node->letters ||
        (best->letters == node->letters && strcmp(best->spelling, node->spelling) > 0))
        tally.longest = node;
}

static void walk(struct trie *node, unsigned char *tile)
{
    const long around[8] = {-width - 1, -width, 1 - width, -1, 1, width - 1, width, width + 1};
    const unsigned char own = *tile;
    if (node->spelling && node->stamp != tally.stamp)
        record(node);
    *tile = WALL;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        struct trie *next = node->next[tile[around[i]]];
        if (next)
            walk(next, tile + around[i]);
    }
    *tile = own;
}

static void score(char *board)
{
    size_t columns = strcspn(board, "/"), rows = (strlen(board) + 1) / (columns + 1);
    size_t size = (rows + 2) * (columns + 2);
    unsigned char *tiles = memset(tool_need(malloc(size)), WALL, size);
    width = (long)columns + 2;
    for (unsigned char *tile = tiles + width + 1; *board; board++) {
        if (*board == '/')
            tile += 2;
        else
            *tile++ = (unsigned char)(*board - 'a');
    }
    tally = (struct tally){.stamp = tally.stamp + 1};
    for (unsigned char *tile = tiles; tile < tiles + size; tile++)
        if (root.next[*tile])
            walk(root.next[*tile], tile);
    printf("%ld\t%ld\t%s\n", tally.points, tally.words,
           tally.longest ? tally.longest->spelling : "");
    free(tiles);
}

static void time_each_line(FILE *file, void (*handle)(char *))
{
    double start = tool_now();
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, file) > 0;) {
        line[strcspn(line, "\r\n")] = '\0';
        if (line[0])
            handle(line);
    }
    free(line);
    fprintf(stderr, "%.6f\n", tool_now() - start);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        errx(2, "usage: yardstick WORDS < BOARDS");
    FILE *words = fopen(argv[1], "r");
    if (!words)
        err(2, "%s", argv[1]);
    time_each_line(words, insert);
    fclose(words);
    time_each_line(stdin, score);
    return 0;
}
