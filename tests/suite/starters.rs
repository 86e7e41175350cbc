//! Tests the starters that `setup` writes from an exercise's signatures.

use crate::support::{Desk, assert_verdict, for_each_language};

/// Sets up an exercise that has this spec. Returns the starter's name and its text.
fn starter(desk: &Desk, spec: &str, language: &str) -> (String, String) {
    desk.exercise("task", spec);
    let file = desk.setup("task", language);
    let text = desk.read(&file);
    (file, text)
}

fn a_starter_says_what_its_head_does_not_show(language: &str) {
    let spec = "[[function]]\nname = 'greet'\nprints = true\n\
        [[function]]\nname = 'clear'\nparams = [{ name = 'items', type = 'list<int>' }]\n\
        modifies = 'items'\n[[case]]\ncalls = 'clear([1]) -> [0]'\n";
    let (_, text) = starter(&Desk::new(), spec, language);
    for hint in ["Print the answer with ", "Change items in place."] {
        assert_eq!(text.matches(hint).count(), 1, "{text}");
    }
    assert!(!text.contains("To signal an error"), "{text}");
}
for_each_language!(a_starter_says_what_its_head_does_not_show);

fn a_starter_says_how_to_signal_an_error(language: &str) {
    let (_, text) = starter(&Desk::new(), crate::tiny::RAISES, language);
    let verb = match language {
        "python" => "raise",
        "go" | "rust" => "return",
        _ => "throw",
    };
    assert!(text.contains(&format!("To signal an error, {verb} ")), "{text}");
}
for_each_language!(a_starter_says_how_to_signal_an_error: cpp, java, python, go, rust, javascript);
