pub fn rob(apples: Vec<i32>) -> i32 {
    // The most from the trees so far, and from all of them but the last.
    let mut best = 0;
    let mut best_before = 0;
    for crop in apples {
        let if_picked = best_before + crop;
        best_before = best;
        best = best.max(if_picked);
    }
    best
}
