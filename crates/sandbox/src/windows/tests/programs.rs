//! The programs that the tests run. Each is this test binary, started with `FLAG` and a name.
//! Every one ends by itself within a minute, even if no limit stops it.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, BufRead, Read, Write};
use std::os::windows::io::AsRawHandle;
use std::ptr::null_mut;
use std::thread::sleep;
use std::time::{Duration, Instant};

use windows_sys::Win32::System::Pipes::PeekNamedPipe;

use super::{program, record};
use crate::{Feed, write_frame};

pub const FLAG: &str = "--test-program";
const MINUTE: Duration = Duration::from_secs(60);

/// The binary of the unit tests has no `main` of ours, so this runs as it is loaded.
#[used]
#[unsafe(link_section = ".CRT$XCU")]
static RUN_AT_LOAD: extern "C" fn() = {
    extern "C" fn at_load() {
        let args: Vec<String> = std::env::args().collect();
        if args.get(1).is_some_and(|flag| flag == FLAG) {
            act(&args[2], &args[3..]).unwrap();
            std::process::exit(0);
        }
    }
    at_load
};

fn act(name: &str, args: &[String]) -> io::Result<()> {
    match name {
        "args" => say(&serde_json::to_string(args)?),
        "name" => say(&std::env::args().next().unwrap()),
        "variables" => say(&serde_json::to_string(&Vec::from_iter(std::env::vars()))?),
        "copy" => _ = io::copy(&mut io::stdin(), &mut io::stdout())?,
        "exit" => std::process::exit(args[0].parse::<i64>().unwrap() as i32),
        // SAFETY: none is needed, since the point is to crash.
        "bad address" => unsafe { black_box(8 as *mut u8).write_volatile(1) },
        "sleep" => sleep(MINUTE),
        "spin" => spin(MINUTE),
        "allocate" => {
            let _held = black_box(vec![1_u8; 200 << 20]);
            sleep(MINUTE);
        }
        "flood" => (0..200).for_each(|_| say(&"x".repeat(100_000))),
        "fill" => {
            let mut file = File::create("large")?;
            file.write_all(&vec![0; 3 << 20])?;
            sleep(MINUTE);
        }
        "threads" => {
            (0..40).for_each(|_| _ = std::thread::spawn(|| sleep(MINUTE)));
            sleep(MINUTE);
        }
        "wait for child" => _ = copy_of_self(&args[0]).status()?,
        "leave child" => say(&copy_of_self("sleep").spawn()?.id().to_string()),
        "be harness" => _ = record(&program("tell id").arg(&args[0]), Feed::Stdin(b"")),
        "tell id" => {
            fs::write("id", format!("{} {}", std::process::id(), std::env::var("TEMP").unwrap()))?;
            fs::rename("id", &args[0])?;
            sleep(MINUTE);
        }
        "files" => {
            fs::create_dir("out")?;
            fs::copy("in/given", "out/copy")?;
        }
        "reply" => _ = io::copy(&mut request()?, &mut reply()?)?,
        "serve" => serve()?,
        "script" => args.iter().for_each(|step| follow(step)),
        _ => panic!("no test program is called {name}"),
    }
    io::stdout().flush()
}

/// Carries out one step of a test's script. A step that is not a known keyword is printed as text.
fn follow(step: &str) {
    let line = || io::stdin().lock().lines().next().map(Result::unwrap);
    match step {
        "<read>" => _ = line(),
        "<echo>" => say(&format!("{}\n", line().unwrap_or("end".into()))),
        "<echo all>" => std::iter::from_fn(line).for_each(|line| say(&format!("{line}\n"))),
        "<read for ever>" => (0..100).for_each(|_| _ = line()),
        "<echo by bytes>" => say(&read_line_by_bytes()),
        "<echo greedily>" => say(&read_while_available()),
        "<ask 200 times>" => (0..200).for_each(|number| {
            say(&format!("{number}\n"));
            assert_eq!(line(), Some(number.to_string()));
        }),
        "<pause>" => sleep(Duration::from_millis(300)),
        "<compute>" => spin(Duration::from_millis(300)),
        "<sleep>" => sleep(MINUTE),
        "<complain>" => io::stderr().write_all(b"oops").unwrap(),
        "<accept>" => std::process::exit(42),
        text => say(text),
    }
}

/// Reads as Go's `fmt.Scan` does.
fn read_line_by_bytes() -> String {
    let mut line = Vec::new();
    while !line.ends_with(b"\n") {
        line.extend(read_once(1));
    }
    String::from_utf8(line).unwrap()
}

/// Reads as Java does, which goes on for as long as it sees bytes in the pipe.
fn read_while_available() -> String {
    let mut text = read_once(8192);
    sleep(Duration::from_millis(100));
    let (pipe, mut available) = (io::stdin().as_raw_handle(), 0);
    // SAFETY: no buffer is given.
    unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut available, null_mut()) };
    if available > 0 {
        text.extend(read_once(8192));
    }
    String::from_utf8(text).unwrap()
}

fn read_once(most: usize) -> Vec<u8> {
    use std::os::windows::io::AsHandle;
    let mut stdin = File::from(io::stdin().as_handle().try_clone_to_owned().unwrap());
    let mut bytes = vec![0; most];
    let length = stdin.read(&mut bytes).unwrap();
    bytes.truncate(length);
    bytes
}

/// Echoes each request as its reply. A request such as `print` or `spin` first triggers that
/// action.
fn serve() -> io::Result<()> {
    let (mut requests, mut replies) = (request()?, reply()?);
    loop {
        let mut length = [0; 4];
        requests.read_exact(&mut length)?;
        let mut request = vec![0; u32::from_be_bytes(length) as usize];
        requests.read_exact(&mut request)?;
        match &request[..] {
            b"print" => say("said"),
            b"litter" => fs::write("left", "")?,
            b"spin" => spin(MINUTE),
            b"exit" => std::process::exit(7),
            _ => {}
        }
        write_frame(&mut replies, &request)?;
    }
}

fn request() -> io::Result<File> {
    File::open(std::env::var("HARNESS_REQUEST").unwrap())
}

fn reply() -> io::Result<File> {
    File::options().write(true).open(std::env::var("HARNESS_REPLY").unwrap())
}

fn say(text: &str) {
    io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()).unwrap();
}

fn spin(time: Duration) {
    let start = Instant::now();
    while start.elapsed() < time {
        black_box((0..100_000_u64).map(black_box).sum::<u64>());
    }
}

pub fn copy_of_self(name: &str) -> std::process::Command {
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    command.args([FLAG, name]);
    command
}
