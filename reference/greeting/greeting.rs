use std::io::{self, Write};

fn main() {
    // Print the question, wait for a line, and keep that line in `name`.
    print!("What is your name? ");
    io::stdout().flush().expect("cannot print");
    let mut line = String::new();
    io::stdin().read_line(&mut line).expect("cannot read");
    let name = line.trim_end(); // Cut off the line end.

    println!("Hello, {}!", name);
}
