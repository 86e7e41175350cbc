pub fn maximum_subarray(values: Vec<i32>) -> i32 {
    let mut ending_here = values[0];
    let mut best = values[0];
    for &value in &values[1..] {
        ending_here = value.max(ending_here + value);
        best = best.max(ending_here);
    }
    best
}
