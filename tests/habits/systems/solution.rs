use std::hint::black_box;

fn depth(n: i64) -> i64 {
    if n == 0 { 0 } else { 1 + black_box(depth(n - 1)) }
}

fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    let (task, line) = (lines.next().unwrap(), lines.next().unwrap_or_default());
    match task.as_str() {
        "lines" => println!("a\nb"),
        "echo" => println!("{line}"),
        "arguments" => std::env::args().skip(1).for_each(|word| println!("{word}")),
        "file" => std::fs::write("out.txt", "a\nb\n").unwrap(),
        "long" => println!("{}", line.parse::<i64>().unwrap() * 3),
        "recurse" => println!("{}", depth(line.parse().unwrap())),
        "memory" => {
            let blocks = vec![vec![1_u8; 1 << 20]; 1024];
            std::thread::sleep(std::time::Duration::from_secs(5));
            black_box(blocks);
        }
        "flood" => print!("{}", "x\n".repeat(2 << 20)),
        _ => panic!("a crash"),
    }
}
