fn echo_counts(value: HashMap<String, i32>) -> HashMap<String, i32> {
    value
}

fn echo_groups(value: HashMap<i32, Vec<String>>) -> HashMap<i32, Vec<String>> {
    value
}

fn echo_nested(value: HashMap<char, HashMap<i64, f64>>) -> HashMap<char, HashMap<i64, f64>> {
    value
}

fn echo_rows(value: Vec<HashMap<String, Option<bool>>>) -> Vec<HashMap<String, Option<bool>>> {
    value
}

fn echo_forest(value: HashMap<String, Option<Rc<RefCell<TreeNode>>>>) -> HashMap<String, Option<Rc<RefCell<TreeNode>>>> {
    value
}

fn look_up(names: &BTreeMap<i32, String>, key: i32) -> &str {
    &names[&key]
}

fn letter_counts(word: &str) -> BTreeMap<char, usize> {
    word.chars().map(|letter| (letter, word.matches(letter).count())).collect()
}

fn tally(counts: &mut HashMap<String, i32>, word: String) {
    *counts.entry(word).or_default() += 1;
}

fn append_sum(nums: &mut Vec<i32>) {
    nums.push(nums.iter().sum());
}
