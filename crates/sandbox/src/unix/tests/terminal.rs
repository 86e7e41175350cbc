use super::*;

fn typed(sandbox: &Sandbox, script: &str, text: &str) -> Recording {
    let feed = Feed::Typed(text.as_bytes());
    sandbox.record(&shell(script), feed, &policy(), &Cancel::default()).unwrap()
}

/// Returns stdout, with a `|` at each point where the program waited for input.
fn marked(sandbox: &Sandbox, script: &str, text: &str) -> String {
    let Recording { mut measured, waits, .. } = typed(sandbox, script, text);
    assert_eq!(measured.ending, Ending::Exited(0), "{}", measured.stderr.escape_ascii());
    waits.iter().rev().for_each(|wait| measured.stdout.insert(wait.stdout, b'|'));
    String::from_utf8(measured.stdout).unwrap()
}

#[test]
fn a_line_is_typed_only_when_it_is_awaited() {
    let script = "sleep .1; printf 'a: '; read a; echo $a; sleep .1; printf 'b: '; read b; echo $b";
    for sandbox in sandboxes() {
        assert_eq!(marked(&sandbox, script, "1\n\nnever"), "a: |1\nb: |\n");
        assert_eq!(marked(&sandbox, "echo deaf", "1\n"), "deaf\n");
    }
}

#[test]
fn the_end_of_input_comes_each_time_it_is_asked_for() {
    for sandbox in sandboxes() {
        let script = "sort /dev/stdin; cat; echo end";
        assert_eq!(marked(&sandbox, script, "b\na"), "|||a\nb\n|end\n");
        let ran = typed(&sandbox, "for n in $(seq 5000); do read a; done; :", "");
        assert_eq!((ran.measured.ending, ran.waits.len()), (Ending::Exited(0), 16));
    }
}

#[test]
fn a_reader_waits_for_its_companions_but_not_for_ever() {
    let sandbox = &sandboxes()[0];
    let late = "{ sleep .1; echo late; } & read a; echo $a";
    assert_eq!(marked(sandbox, late, "1"), "late\n|1\n");
    let spinner = "for n in $(seq 3000); do for n in $(seq 3000); do :; done; done";
    let restless = format!("{spinner} & read a; read b; echo $a$b");
    assert_eq!(marked(sandbox, &restless, "1\n2"), "||12\n");
}

#[test]
fn long_lines_arrive_whole_and_commands_are_refused() {
    let text = [999, 1000, 4096, 20_000].map(|length| "é\t".repeat(length / 3) + "\n").concat();
    for sandbox in sandboxes() {
        let ran = typed(&sandbox, "cat", &text);
        assert!(ran.measured.stdout == text.as_bytes());
        assert_eq!(ran.waits.len(), 5);
        let refused =
            sandbox.run(&shell(":"), Feed::Typed(b"a\x03"), &policy(), &Cancel::default());
        assert!(refused.unwrap_err().to_string().contains("0x03"));
    }
}

#[test]
fn echo_stays_out_of_the_output() {
    for sandbox in sandboxes() {
        let script = "stty echo opost; read a; echo got $a";
        assert_eq!(marked(&sandbox, script, "1"), "|got 1\n");
        let editor = r"stty -icanon; read a; printf '%s\r\n' $a; echo $a; read a; echo $a";
        assert_eq!(marked(&sandbox, editor, "1\n2"), "|1\n|2\n");
    }
}
