use super::*;

const ACCEPTED: Ending = Ending::Exited(42);
const WALL: Duration = Duration::from_millis(300);

fn converse(sandbox: &Sandbox, student: &str, interactor: &str) -> Conversation {
    let hurried = Policy { limits: Limits { wall: WALL, ..LIMITS }, ..policy() };
    let (student, interactor) = (shell(student), shell(interactor));
    let parties = Parties {
        student: (&student, &hurried),
        interactor: (&interactor, &policy()),
        accepting: ACCEPTED,
    };
    sandbox.converse(parties, &Cancel::default()).unwrap()
}

fn outcome(talk: &Conversation) -> (Ending, Ending, &Close) {
    (talk.student.ending, talk.interactor.ending, &talk.close)
}

#[test]
fn the_transcript_keeps_both_ends_of_a_long_talk() {
    let interactor =
        "for n in $(seq 500); do echo $n; read a; [ $a = -$n ] || exit 43; done; exit 42";
    for sandbox in sandboxes() {
        let talk = converse(&sandbox, "while read n; do printf -; echo $n; done", interactor);
        assert_eq!(outcome(&talk), (Ending::Exited(0), ACCEPTED, &Close::InteractorEnded));
        let lines: Vec<_> = talk.transcript.lines().map(|it| (it.side, &it.text[..])).collect();
        assert_eq!(lines[..2], [(Side::Interactor, &b"1"[..]), (Side::Student, b"-1")]);
        assert_eq!(lines.last(), Some(&(Side::Student, &b"-500"[..])));
        assert_eq!((lines.len(), talk.transcript.skipped), (18, 982));
    }
}

#[test]
fn who_ended_first_does_not_depend_on_who_was_quicker() {
    let slow = "sleep .1; read a; exit 43";
    for sandbox in sandboxes() {
        let talk = converse(&sandbox, "echo wrong; exit 1", slow);
        assert_eq!(
            (talk.interactor.ending, talk.close),
            (Ending::Exited(43), Close::InteractorEnded)
        );
        let talk = converse(&sandbox, "sleep .1; exit 1", "read a; exit 43");
        assert_eq!(outcome(&talk), (Ending::Exited(1), Ending::Exited(43), &Close::StudentEnded));
        let talk = converse(&sandbox, "sleep 20", "exit 43");
        assert_eq!(
            outcome(&talk),
            (Ending::Cancelled, Ending::Exited(43), &Close::InteractorEnded)
        );
    }
}

#[test]
fn neither_side_meets_a_broken_or_a_full_pipe() {
    let flood = "head -c 1000000 /dev/zero";
    for sandbox in sandboxes() {
        let late = format!("sleep .05; {flood}");
        for (student, interactor) in [(flood, flood), (&late, ":"), (":", &late)] {
            let talk = converse(&sandbox, student, &format!("{interactor} && exit 42"));
            assert_eq!(
                (talk.student.ending, talk.interactor.ending),
                (Ending::Exited(0), ACCEPTED)
            );
        }
        let talk = converse(&sandbox, "head -c 9000000 /dev/zero", "cat >/dev/null; exit 43");
        assert_eq!(talk.student.ending, Ending::Exceeded(Limit::Output));
    }
}

#[test]
fn only_the_students_own_time_is_charged() {
    let busy = "for n in $(seq 100000); do :; done";
    let talk = converse(&sandboxes()[0], "read a", &format!("{busy}; sleep .5; echo; exit 42"));
    assert_eq!(outcome(&talk), (Ending::Exited(0), ACCEPTED, &Close::InteractorEnded));
    assert!(talk.student.cpu < talk.interactor.cpu && talk.student.wall < WALL);
    for sandbox in sandboxes() {
        let talk = converse(&sandbox, "sleep 20", "echo; read a; exit 43");
        let asleep = Ending::Exceeded(Limit::Wall);
        assert_eq!(outcome(&talk), (asleep, Ending::Exited(43), &Close::StudentEnded));
    }
}

#[test]
fn a_quick_exchange_is_nobodys_idleness() {
    let interactor = "for n in $(seq 3000); do echo $n; read a; done; exit 42";
    let talk = converse(&sandboxes()[0], "cat", interactor);
    assert_eq!(outcome(&talk), (Ending::Exited(0), ACCEPTED, &Close::InteractorEnded));
    assert!(talk.student.wall - talk.student.cpu < WALL / 3);
}

#[test]
fn a_deadlock_shows_what_was_never_flushed() {
    for sandbox in sandboxes() {
        let talk = converse(&sandbox, "sed s/1/2/", "echo 1; read a; exit 42");
        assert_eq!(talk.close, Close::Deadlock { withheld: b"2\n".into() });
        let talk = converse(&sandbox, "read a", "read a; exit 42");
        assert_eq!(talk.close, Close::Deadlock { withheld: Vec::new() });
        let is_seen =
            cfg!(target_os = "linux") && sandbox.backend().confinement == Confinement::Full;
        assert_eq!(talk.student.wall < WALL, is_seen);
    }
}
