#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_SIZE = 12 };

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

/* Fills this row and those below it, if that can be done. */
static bool place_from(Board *board, int row) {
    if (row == board->size) return true;
    for (int column = 0; column < board->size; column++) {
        if (!is_safe(board, row, column)) continue;
        board->queens[row] = column;
        mark(board, row, column, true);
        if (place_from(board, row + 1)) return true;
        mark(board, row, column, false);
    }
    return false;
}

static void print_board(const Board *board) {
    for (int row = 0; row < board->size; row++) {
        for (int column = 0; column < board->size; column++) {
            if (column > 0) putchar(' ');
            putchar(board->queens[row] == column ? '1' : '0');
        }
        putchar('\n');
    }
}

int main(void) {
    Board board = {0};
    if (scanf("%d", &board.size) != 1) return EXIT_FAILURE;
    if (place_from(&board, 0)) {
        print_board(&board);
    } else {
        puts("no solution");
    }
    return EXIT_SUCCESS;
}
