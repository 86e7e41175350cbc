// Reads lines such as "1/2 + 1/3", and answers them with the Fraction that you write.

mod fraction;

use fraction::Fraction;

fn parse(text: &str) -> Fraction {
    let (numerator, denominator) = text.split_once('/').expect("a fraction needs a /");
    let number = |digits: &str| digits.parse::<i64>().expect("not a whole number");
    Fraction::new(number(numerator), number(denominator))
}

fn main() {
    for line in std::io::stdin().lines() {
        let line = line.expect("cannot read the input");
        let words: Vec<&str> = line.split_whitespace().collect();
        if let [first, operator, second] = words[..] {
            let (left, right) = (parse(first), parse(second));
            let result = match operator {
                "+" => left.add(&right).to_string(),
                "*" => left.multiply(&right).to_string(),
                _ => left.less_than(&right).to_string(),
            };
            println!("{left} {operator} {right} is {result}");
        }
    }
}
