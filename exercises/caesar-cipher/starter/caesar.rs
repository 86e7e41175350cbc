// The Caesar cipher
// Read: harness show caesar-cipher
// Test: harness test caesar-cipher

use std::io::{self, Write};

/// Prints the prompt, waits for a line, and returns it without its line end.
#[allow(dead_code)]
fn ask(prompt: &str) -> String {
    print!("{prompt}");
    // Without this, the prompt would appear only after the answer.
    io::stdout().flush().expect("cannot print");
    let line = io::stdin().lines().next().expect("there is no more input");
    line.expect("cannot read")
}

fn main() {
    // Write your program here.
}
