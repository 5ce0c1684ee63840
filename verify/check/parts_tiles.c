/* A board cut into tiles. All the sides of a tile are open. So its constraints hold on
 * the board too, and they depend on the tile's cells alone, so equal tiles have equal bounds. */
#include "parts.h"

enum { END_OF_ROW = 4, BRANCHES = 5 };

/* A trie of the tiles met so far, by their cells. */
typedef struct tile_node {
    int64_t next[BRANCHES];
    int64_t bound;
    bool has_bound;
} tile_node;

typedef struct tile_trie {
    tile_node *nodes;
    int64_t count;
} tile_trie;

static int64_t descend(checker *self, tile_trie *trie, int64_t node, int branch) {
    if (!trie->nodes[node].next[branch]) {
        trie->nodes = check_grow(self, trie->nodes, trie->count, sizeof *trie->nodes);
        trie->nodes[node].next[branch] = trie->count++;
    }
    return trie->nodes[node].next[branch];
}

/* Reads a proof if no tile before had these cells. */
static int64_t bound_tile(checker *self, tile_trie *trie, const check_board *tile) {
    int64_t node = 0;
    for (int64_t row = 0; row < tile->height; row++) {
        for (int64_t column = 0; column < tile->length; column++) {
            char cell = check_cell(tile, row, column);
            node = descend(self, trie, node, (cell == '#') + 2 * (cell == 'X') + 3 * (cell == '_'));
        }
        node = descend(self, trie, node, END_OF_ROW);
        check_spend(self, 4 * (uint64_t)tile->length);
    }
    tile_node *known = &trie->nodes[node];
    uint32_t no_ways = 0;
    if (!known->has_bound) known->bound = check_bound_board(self, tile, &no_ways, 0);
    known->has_bound = true;
    return known->bound;
}

int64_t check_bound_tiles(checker *self, const check_board *board) {
    int64_t rows = check_number(self, 1, INT32_MAX);
    int64_t columns = check_number(self, 1, INT32_MAX / rows);
    char *cells = check_alloc(self, (size_t)rows, (size_t)columns);
    check_board tile = {.rule = board->rule, .cells = cells, .open_sides = CHECK_ALL_SIDES};
    tile_trie trie = {check_grow(self, NULL, 0, sizeof *trie.nodes), 1};
    int64_t bound = 0;
    /* On a rectangle, all the tiles of one size are taken in one step. */
    for (int64_t top = 0; top < board->height;) {
        tile.height = rows < board->height - top ? rows : board->height - top;
        int64_t down = board->cells ? 1 : (board->height - top) / tile.height;
        for (int64_t left = 0; left < board->length;) {
            tile.length = columns < board->length - left ? columns : board->length - left;
            int64_t across = board->cells ? 1 : (board->length - left) / tile.length;
            for (int64_t row = 0; row < tile.height; row++)
                for (int64_t column = 0; column < tile.length; column++)
                    cells[row * tile.length + column] = check_cell(board, top + row, left + column);
            bound = check_plus(bound, down * across * bound_tile(self, &trie, &tile));
            left += across * tile.length;
        }
        top += down * tile.height;
    }
    check_release(self, trie.nodes);
    check_release(self, cells);
    return bound;
}
