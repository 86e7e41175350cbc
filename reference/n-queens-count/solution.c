#include <stdbool.h>

enum { MAX_SIZE = 10 };

typedef struct {
    int size;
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

/* Counts the ways to fill this row and those below it. */
static int count_from(Board *board, int row) {
    if (row == board->size) return 1;
    int total = 0;
    for (int column = 0; column < board->size; column++) {
        if (!is_safe(board, row, column)) continue;
        mark(board, row, column, true);
        total += count_from(board, row + 1);
        mark(board, row, column, false);
    }
    return total;
}

int nonAttackingQueens(int n) {
    Board board = {.size = n};
    return count_from(&board, 0);
}
