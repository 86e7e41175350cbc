/// The total can be too large for an `i32`.
fn days_needed(books: &[i32], speed: i32) -> i64 {
    // Adding speed - 1 makes the division round up.
    books.iter().map(|pages| i64::from((pages + speed - 1) / speed)).sum()
}

pub fn slowest_speed(books: Vec<i32>, days: i32) -> i32 {
    // Every speed below low is too slow, and high is fast enough.
    let mut low = 1;
    let mut high = *books.iter().max().expect("there is at least one book");
    while low < high {
        let middle = low + (high - low) / 2;
        if days_needed(&books, middle) <= i64::from(days) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}
