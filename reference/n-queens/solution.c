#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIZE = 9 };

typedef struct {
    int size;
    int queens[MAX_SIZE]; /* the column of each row's queen */
    bool columns[MAX_SIZE];
    bool falling[2 * MAX_SIZE - 1]; /* diagonals, by row - column */
    bool rising[2 * MAX_SIZE - 1];  /* diagonals, by row + column */
} Board;

static bool is_safe(const Board *board, int row, int column) {
    return !board->columns[column] &&
           !board->falling[row - column + board->size - 1] &&
           !board->rising[row + column];
}

static void mark(Board *board, int row, int column, bool taken) {
    board->columns[column] = taken;
    board->falling[row - column + board->size - 1] = taken;
    board->rising[row + column] = taken;
}

typedef struct {
    char ***boards;
    int count;
    int capacity;
} Solutions;

static char **draw(const Board *board) {
    char **rows = malloc(board->size * sizeof *rows);
    for (int row = 0; row < board->size; row++) {
        rows[row] = calloc(board->size + 1, 1);
        memset(rows[row], '.', board->size);
        rows[row][board->queens[row]] = 'Q';
    }
    return rows;
}

static void append(Solutions *found, char **rows) {
    if (found->count == found->capacity) {
        found->capacity = 2 * found->capacity + 1;
        found->boards =
            realloc(found->boards, found->capacity * sizeof *found->boards);
    }
    found->boards[found->count++] = rows;
}

/* Collects every way to fill this row and those below it. */
static void collect_from(Board *board, int row, Solutions *found) {
    if (row == board->size) {
        append(found, draw(board));
        return;
    }
    for (int column = 0; column < board->size; column++) {
        if (!is_safe(board, row, column)) continue;
        board->queens[row] = column;
        mark(board, row, column, true);
        collect_from(board, row + 1, found);
        mark(board, row, column, false);
    }
}

char ***solveNQueens(int n, int *returnSize, int **returnColumnSizes) {
    Board board = {.size = n};
    Solutions found = {0};
    collect_from(&board, 0, &found);

    *returnSize = found.count;
    *returnColumnSizes = malloc(found.count * sizeof **returnColumnSizes);
    for (int i = 0; i < found.count; i++) (*returnColumnSizes)[i] = n;
    return found.boards;
}
