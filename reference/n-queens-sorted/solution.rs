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

/// Collects every way to fill the board's remaining rows.
fn collect_rest(board: &mut Vec<String>, lines: &mut Lines, found: &mut Vec<Vec<String>>) {
    let (row, n) = (board.len(), lines.size);
    if row == n {
        found.push(board.clone());
        return;
    }
    for column in 0..n {
        if lines.is_safe(row, column) {
            board.push(".".repeat(column) + "Q" + &".".repeat(n - column - 1));
            lines.mark(row, column, true);
            collect_rest(board, lines, found);
            lines.mark(row, column, false);
            board.pop();
        }
    }
}

pub fn non_attacking_queen_boards(n: i32) -> Vec<Vec<String>> {
    let mut found = Vec::new();
    collect_rest(&mut Vec::new(), &mut Lines::new(n as usize), &mut found);
    found.sort();
    found
}
