const USAGE: &str = "usage: calculator NUMBER OPERATOR NUMBER";

fn fail(message: &str, status: i32) -> ! {
    eprintln!("{message}");
    std::process::exit(status);
}

fn whole_number(text: &str) -> i64 {
    text.parse().unwrap_or_else(|_| fail(USAGE, 2))
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments.len() != 3 {
        fail(USAGE, 2);
    }
    let left = whole_number(&arguments[0]);
    let right = whole_number(&arguments[2]);
    let result = match arguments[1].as_str() {
        "+" => left + right,
        "-" => left - right,
        "x" => left * right,
        "/" if right == 0 => fail("cannot divide by zero", 1),
        "/" => left / right,
        _ => fail(USAGE, 2),
    };
    println!("{result}");
}
