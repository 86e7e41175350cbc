fn echo_int(value: Option<i32>) -> Option<i32> {
    value
}

fn echo_string(value: Option<String>) -> Option<String> {
    value
}

fn echo_gaps(value: Vec<Option<f64>>) -> Vec<Option<f64>> {
    value
}

fn echo_list(value: Option<Vec<i64>>) -> Option<Vec<i64>> {
    value
}

fn or_else(value: Option<i32>, fallback: i32) -> i32 {
    value.unwrap_or(fallback)
}

fn index_of(nums: &[i32], wanted: i32) -> Option<usize> {
    nums.iter().position(|&n| n == wanted)
}
