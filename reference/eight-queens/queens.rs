const SIZE: usize = 8;

/// Whether the next row's queen can stand in this column.
fn is_safe(queens: &[usize], column: usize) -> bool {
    let row = queens.len();
    queens
        .iter()
        .enumerate()
        .all(|(earlier, &other)| other != column && other.abs_diff(column) != row - earlier)
}

/// Pushes a column for each remaining row, if that can be done.
fn place_rest(queens: &mut Vec<usize>) -> bool {
    if queens.len() == SIZE {
        return true;
    }
    for column in 0..SIZE {
        if is_safe(queens, column) {
            queens.push(column);
            if place_rest(queens) {
                return true;
            }
            queens.pop();
        }
    }
    false
}

fn main() {
    let mut queens = Vec::new();
    place_rest(&mut queens);
    for queen in queens {
        let mut cells = ["0"; SIZE];
        cells[queen] = "1";
        println!("{}", cells.join(" "));
    }
}
