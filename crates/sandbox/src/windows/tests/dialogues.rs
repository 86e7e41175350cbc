//! Tests of typed input and of interactors. They expect the same results as a Unix terminal gives.

use super::*;

const ACCEPTED: Ending = Ending::Exited(42);

fn script(steps: &[&str]) -> Command {
    program("script").args(steps)
}

/// Returns stdout, with a `|` at each point where the program waited for input.
fn marked(command: &Command, text: &str) -> String {
    let Recording { mut measured, waits, .. } = record(command, Feed::Typed(text.as_bytes()));
    assert_eq!(measured.ending, Ending::Exited(0), "{}", measured.stderr.escape_ascii());
    waits.iter().rev().for_each(|wait| measured.stdout.insert(wait.stdout, b'|'));
    String::from_utf8(measured.stdout).unwrap()
}

fn converse(student: &[&str], interactor: &[&str], wall: Duration) -> Conversation {
    let (student, interactor) = (script(student), script(interactor));
    let policies = [policy(Limits { wall, ..LIMITS }), policy(LIMITS)];
    let parties = Parties {
        student: (&student, &policies[0]),
        interactor: (&interactor, &policies[1]),
        accepting: ACCEPTED,
    };
    sandbox().converse(parties, &Cancel::default()).unwrap()
}

#[test]
fn a_line_is_typed_only_when_it_is_awaited() {
    let steps = ["a", "<pause>", ": ", "<echo>", "b", "<compute>", ": ", "<echo>", "<pause>", "."];
    assert_eq!(marked(&script(&steps), "1\n\nnever"), "a: |1\nb: |\n.");
    assert_eq!(marked(&script(&["deaf"]), "1\n"), "deaf");
}

#[test]
fn every_prompt_of_a_quick_dialogue_is_in_its_place() {
    let text: String = (0..200).map(|number| format!("{number}\n")).collect();
    assert_eq!(marked(&script(&["<ask 200 times>"]), &text), text.replace('\n', "\n|"));
}

#[test]
fn each_way_of_reading_gets_one_line_at_a_time() {
    for read in ["<echo by bytes>", "<echo greedily>"] {
        assert_eq!(marked(&script(&["a", read, "b", read]), "12\n34"), "a|12\nb|34\n", "{read}");
    }
}

#[test]
fn the_end_of_input_is_a_wait_only_when_it_is_asked_for() {
    let steps = ["<echo>", "sum", "<pause>", ": 1\n> ", "<echo>", "> ", "<echo>"];
    assert_eq!(marked(&script(&steps), "1"), "|1\nsum: 1\n> |end\n> |end\n");
    assert_eq!(marked(&script(&["<read for ever>"]), ""), "|".repeat(16));
}

#[test]
fn a_command_that_must_ask_again_is_ended_only_if_it_does() {
    let asking = |steps: &[&str]| Command { ends_when_asking: true, ..script(steps) };
    assert_eq!(marked(&asking(&["<echo>", "> ", "<read>", "<sleep>"]), "1"), "|1\n> |");
    assert_eq!(marked(&asking(&["<echo>", "<pause>", "> "]), "1"), "|1\n> ");
}

#[test]
fn long_lines_arrive_whole() {
    let text = [999, 1000, 4096, 20_000].map(|length| "é\t".repeat(length / 3) + "\n").concat();
    let expected = format!("|{}", text.replace('\n', "\n|"));
    assert!(marked(&script(&["<echo all>"]), &text) == expected);
}

#[test]
fn a_prompt_on_stderr_is_placed_too() {
    let ran =
        record(&script(&["<read>", "<complain>", "<read>", "<complain>"]), Feed::Typed(b"1\n2"));
    assert_eq!(Vec::from_iter(ran.waits.iter().map(|wait| wait.stderr)), [0, 4]);
}

#[test]
fn a_line_that_is_typed_ahead_counts_from_when_it_is_taken() {
    let folder = tempfile::tempdir().unwrap();
    let node = folder.path().join("node.exe");
    fs::copy(std::env::current_exe().unwrap(), &node).unwrap();
    let steps = ["a", "<pause>", ": ", "<echo>", "b", "<pause>", ": ", "<read>"];
    let printed = marked(&Command { program: node, ..script(&steps) }, "1\n2\nnever");
    assert_eq!(printed, "a: |1\nb: |");
}

#[test]
fn a_interactor_and_a_student_talk() {
    let talk = converse(&["<echo all>"], &["<ask 200 times>", "<accept>"], LIMITS.wall);
    assert_eq!((talk.student.ending, talk.interactor.ending), (Ending::Exited(0), ACCEPTED));
    assert_eq!((talk.transcript.lines().count(), talk.transcript.skipped), (18, 382));
}

#[test]
fn a_conversation_ends_when_a_side_leaves_or_both_wait() {
    let talk = converse(&[], &["<read>"], LIMITS.wall);
    assert_eq!(talk.close, Close::StudentEnded);
    let talk = converse(&["<sleep>"], &[], LIMITS.wall);
    assert_eq!((talk.student.ending, talk.close), (Ending::Cancelled, Close::InteractorEnded));
    let talk = converse(&["<read>"], &["<read>", "<accept>"], 2 * SECOND);
    assert_eq!(talk.close, Close::Deadlock { withheld: Vec::new() });
}
