use std::io::Write;

fn main() {
    std::thread::spawn(|| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        println!("ready");
    });
    for line in std::io::stdin().lines() {
        print!("{}\nNumber: ", 2 * line.unwrap().parse::<i32>().unwrap());
        std::io::stdout().flush().unwrap();
    }
    println!("bye");
}
