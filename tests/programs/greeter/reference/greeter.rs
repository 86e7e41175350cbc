use std::io::{self, Read, Write};

fn main() -> io::Result<()> {
    let args: Vec<String> = std::env::args().collect();
    match args.get(1).map(String::as_str) {
        None => loop {
            print!("How many? ");
            io::stdout().flush()?;
            let mut line = String::new();
            io::stdin().read_line(&mut line)?;
            match line.trim().parse::<i32>().unwrap() {
                ..=0 => println!("Too few"),
                count => break print!("{}", "Hello!\n".repeat(count as usize)),
            }
        },
        Some("upper") => std::fs::write(&args[3], std::fs::read_to_string(&args[2])?.to_uppercase())?,
        Some("reverse") => {
            let mut data = Vec::new();
            io::stdin().read_to_end(&mut data)?;
            data.reverse();
            io::stdout().write_all(&data)?;
        }
        Some("crash") => panic!("crash"),
        Some(other) => {
            eprintln!("Unknown: {other}");
            std::process::exit(2);
        }
    }
    Ok(())
}
