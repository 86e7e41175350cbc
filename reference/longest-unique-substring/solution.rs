use std::collections::HashSet;

fn length_of_longest_substring(text: &str) -> i32 {
    let characters = text.as_bytes();
    let mut window = HashSet::new();
    let mut start = 0;
    let mut longest = 0;
    for character in characters {
        while window.contains(character) {
            window.remove(&characters[start]);
            start += 1;
        }
        window.insert(*character);
        longest = longest.max(window.len());
    }
    longest as i32
}
