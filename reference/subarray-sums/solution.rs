use std::collections::HashMap;

pub fn count_stretches(values: Vec<i32>, target: i32) -> i32 {
    // Before the first value, the running total is 0.
    let mut times_seen = HashMap::from([(0, 1)]);
    let mut total = 0;
    let mut stretches = 0;
    for value in values {
        total += value;
        stretches += times_seen.get(&(total - target)).unwrap_or(&0);
        *times_seen.entry(total).or_insert(0) += 1;
    }
    stretches
}
