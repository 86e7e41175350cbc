/// The columns and diagonals that already hold a queen.
struct Lines {
    size: usize,
    columns: Vec<bool>,
    falling: Vec<bool>,
    rising: Vec<bool>,
}

impl Lines {
    fn new(size: usize) -> Self {
        Self {
            size,
            columns: vec![false; size],
            falling: vec![false; 2 * size - 1],
            rising: vec![false; 2 * size - 1],
        }
    }

    fn is_safe(&self, row: usize, column: usize) -> bool {
        !self.columns[column]
            && !self.falling[row + self.size - 1 - column]
            && !self.rising[row + column]
    }

    fn mark(&mut self, row: usize, column: usize, taken: bool) {
        self.columns[column] = taken;
        self.falling[row + self.size - 1 - column] = taken;
        self.rising[row + column] = taken;
    }
}

/// Counts the ways to fill this row and those below it.
fn count_from(row: usize, lines: &mut Lines) -> i32 {
    if row == lines.size {
        return 1;
    }
    let mut total = 0;
    for column in 0..lines.size {
        if lines.is_safe(row, column) {
            lines.mark(row, column, true);
            total += count_from(row + 1, lines);
            lines.mark(row, column, false);
        }
    }
    total
}

pub fn non_attacking_queens(n: i32) -> i32 {
    count_from(0, &mut Lines::new(n as usize))
}
