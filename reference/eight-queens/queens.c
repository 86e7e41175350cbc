#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIZE = 8 };

/* queens[row] is the column of that row's queen. */
static bool is_safe(const int queens[], int row, int column) {
    for (int earlier = 0; earlier < row; earlier++) {
        int distance = abs(queens[earlier] - column);
        if (distance == 0 || distance == row - earlier) return false;
    }
    return true;
}

/* Fills this row and those below it, if that can be done. */
static bool place_from(int queens[], int row) {
    if (row == SIZE) return true;
    for (int column = 0; column < SIZE; column++) {
        if (!is_safe(queens, row, column)) continue;
        queens[row] = column;
        if (place_from(queens, row + 1)) return true;
    }
    return false;
}

int main(void) {
    int queens[SIZE] = {0};
    if (!place_from(queens, 0)) return EXIT_FAILURE;
    for (int row = 0; row < SIZE; row++) {
        for (int column = 0; column < SIZE; column++) {
            if (column > 0) putchar(' ');
            putchar(queens[row] == column ? '1' : '0');
        }
        putchar('\n');
    }
    return EXIT_SUCCESS;
}
