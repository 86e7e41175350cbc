fn encode_runs(text: &str) -> String {
    let mut encoded = String::new();
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        let mut length = 1;
        while letters.next_if_eq(&letter).is_some() {
            length += 1;
        }
        encoded.push(letter);
        if length > 1 {
            encoded.push_str(&length.to_string());
        }
    }
    encoded
}
