//! The terminal of a dialogue, with each language's usual way to prompt and read.

use crate::containment::{Guard, harness, needs_sandbox, program, result};
use crate::support::{Desk, assert_verdict, extension, for_each_language, needs};

fn desk_with(cases: &str) -> Desk {
    let desk = Desk::new();
    std::fs::create_dir(desk.exercise("trial", cases).path("tmp")).unwrap();
    desk
}

// Each program starts to read at once, while another thread sleeps and then greets.
for_each_language!(no_thread_is_raced);
fn no_thread_is_raced(language: &str) {
    needs_sandbox!();
    let case = r#"[[case]]
dialogue = [{ expect = "ready" }, { type = "1", expect = "2" }, { type = "21", expect = "42\nbye" }]
"#;
    // The last prompt is cut short by the end of input, and so is never judged.
    let desk = desk_with(&case.repeat(4));
    let stem = if language == "java" { "Solution" } else { "solution" };
    let file = program(&format!("prompts/{stem}.{}", extension(language)));
    assert_verdict(&result(harness(&desk, Guard::On, &file).args(["--jobs", "4"])), "pass", &[]);
}

#[test]
fn node_may_read_everything_at_once() {
    needs!("javascript");
    let desk =
        desk_with("[program]\nprompts = \"ignore\"\n[[case]]\nstdin = \"1\\n2\"\nexpect = \"1 2\"");
    let code = "const read = (name) => require('fs').readFileSync(name, 'utf8');\n\
                console.log(read(process.stdin.fd) + read(0) + read('/dev/stdin'));";
    let file = desk.write("all.js", code).path("all.js");
    for guard in [Guard::On, Guard::Off] {
        assert_verdict(&result(&mut harness(&desk, guard, &file)), "pass", &[]);
    }
}

#[test]
fn a_program_sets_its_terminals_modes_and_nothing_more() {
    needs_sandbox!();
    let deeds = [("set-modes", "done"), ("type-on-terminal", "refused"), ("resize", "refused")];
    let case = |(deed, outcome)| {
        format!("[[case]]\ndialogue = [{{ type = \"{deed} own\", expect = \"{outcome}\" }}]\n")
    };
    let desk = desk_with(&deeds.map(case).concat());
    assert_verdict(&result(&mut harness(&desk, Guard::On, &program("trespass.c"))), "pass", &[]);
    let desk = desk_with(&case(("resize", "done")));
    assert_verdict(&result(&mut harness(&desk, Guard::Off, &program("trespass.c"))), "pass", &[]);
}

/// A runtime whose own timers were taken for the student's would not be waited for a second time.
#[test]
fn java_is_waited_for_in_every_turn() {
    needs_sandbox!();
    needs!("java");
    let desk = desk_with(
        "[[case]]\ndialogue = [{ type = '1', expect = 'one' }, { type = '2', expect = 'two' }]",
    );
    let code = r#"class Main {
        public static void main(String[] args) throws Exception {
            java.util.Scanner in = new java.util.Scanner(System.in);
            in.nextLine();
            Thread late = new Thread(() -> {
                java.util.concurrent.locks.LockSupport.parkNanos(300_000_000);
                System.out.println("one");
            });
            late.start();
            in.nextLine();
            late.join();
            System.out.println("two");
        }
    }"#;
    let file = desk.write("Main.java", code).path("Main.java");
    assert_verdict(&result(&mut harness(&desk, Guard::On, &file)), "pass", &[]);
}
