use std::{env, fs, thread};

fn main() {
    let word = thread::spawn(|| fs::read_to_string("/dev/stdin").unwrap()).join().unwrap();
    let copy = env::temp_dir().join("copy");
    fs::write(&copy, word).unwrap();
    println!("{}", fs::read_to_string(copy).unwrap());
}
