fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    let (mut low, mut high) = (1, lines.next().unwrap().parse::<i32>().unwrap());
    loop {
        let guess = (low + high) / 2;
        println!("{guess}");
        match lines.next().unwrap().as_str() {
            "higher" => low = guess + 1,
            "lower" => high = guess - 1,
            _ => break,
        }
    }
}
