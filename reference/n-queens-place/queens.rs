use std::error::Error;
use std::io;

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

/// Pushes a column for each remaining row, if that can be done.
fn place_rest(queens: &mut Vec<usize>, lines: &mut Lines) -> bool {
    let row = queens.len();
    if row == lines.size {
        return true;
    }
    for column in 0..lines.size {
        if lines.is_safe(row, column) {
            queens.push(column);
            lines.mark(row, column, true);
            if place_rest(queens, lines) {
                return true;
            }
            lines.mark(row, column, false);
            queens.pop();
        }
    }
    false
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let n = line.trim().parse()?;

    let mut queens = Vec::new();
    if !place_rest(&mut queens, &mut Lines::new(n)) {
        println!("no solution");
        return Ok(());
    }
    for queen in queens {
        let mut cells = vec!["0"; n];
        cells[queen] = "1";
        println!("{}", cells.join(" "));
    }
    Ok(())
}
