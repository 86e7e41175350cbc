// Say hello
// Read: harness show greeting
// Test: harness test greeting

use std::io::{self, Write};

fn main() {
    // Print the question, wait for a line, and keep that line in `name`.
    print!("What is your name? ");
    io::stdout().flush().expect("cannot print");
    let mut line = String::new();
    io::stdin().read_line(&mut line).expect("cannot read");
    let name = line.trim_end(); // Cut off the line end.

    // TODO: greet the person by name, in place of the world.
    println!("Hello, world!");
    let _ = name; // Delete this line once you use name.
}
