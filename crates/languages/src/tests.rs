//! Tests what must hold of every language, and has the helpers that each language's own tests
//! share. No test here needs a toolchain.

use harness_base::source::{Neighbours, SourceFile, Sources};
use harness_base::value::{Api, Param, Signature};

use super::*;

pub(crate) fn file(name: &str, text: &str) -> SourceFile {
    SourceFile { name: name.to_owned(), text: text.to_owned() }
}

pub(crate) fn signature(name: &str, params: &[(&str, &str)], returns: &str) -> Signature {
    let params = params.iter().map(|(name, kind)| Param::unbounded(name, kind.parse().unwrap()));
    Signature::new(name, params.collect(), returns.parse().unwrap())
}

/// `countAbove(values: list<int>, least: int) -> int`
pub(crate) fn count_above() -> Api {
    Api::function(signature("countAbove", &[("values", "list<int>"), ("least", "int")], "int"))
}

/// `MinStack()`, with `push(value: int)` and `least() -> int`.
pub(crate) fn min_stack() -> Api {
    let entries = vec![
        signature("MinStack", &[], "nothing"),
        signature("push", &[("value", "int")], "nothing"),
        signature("least", &[], "int"),
    ];
    Api { entries, is_class: true }
}

/// Diagnoses a crash from `stderr`, for a submission whose only file is called `name`.
pub(crate) fn diagnosed(name: &str, stderr: &str) -> Crash {
    (Language::of_file(name).unwrap().runtime.diagnose)(stderr, &Sources::single(file(name, "")))
}

/// Asserts that the crash's cause contains `phrase`, that it blames `line`, and that the student's
/// own output on stderr is `printed`.
#[track_caller]
pub(crate) fn assert_crash(crash: &Crash, phrase: &str, line: Option<usize>, printed: &str) {
    assert!(crash.cause.as_ref().is_some_and(|cause| cause.contains(phrase)), "{crash:?}");
    assert_eq!(crash.place.as_ref().map(|place| place.line), line, "{crash:?}");
    assert_eq!(crash.printed, printed);
}

/// Treats `files[0]` as the main file, and returns the sorted names of its companions (the files
/// that it includes or imports). Each pair is a file's name and text.
pub(crate) fn companions_among(files: &[(&str, &str)]) -> Vec<String> {
    let held = files.iter().map(|(name, text)| (name.to_string(), text.to_string()));
    let (main, neighbours) = (file(files[0].0, files[0].1), Neighbours::held(held.collect()));
    let found = (Language::of_file(&main.name).unwrap().companions)(&main, &neighbours);
    let mut names: Vec<_> = found.into_iter().map(|file| file.name).collect();
    names.sort();
    names
}

/// Returns the numbers of the lines that an edit changed, and checks that it moved none.
#[track_caller]
pub(crate) fn changed_lines(before: &str, after: &str) -> Vec<usize> {
    assert_eq!(before.matches('\n').count(), after.matches('\n').count(), "{after}");
    let pairs = (1..).zip(before.lines().zip(after.lines()));
    pairs.filter(|(_, (old, new))| old != new).map(|(number, _)| number).collect()
}

fn starter(language: &Language, api: Option<&Api>) -> SourceFile {
    file(&language.file_name("solution"), &language.starter_for_file("solution", api, &[]))
}

#[test]
fn a_starter_parses_and_has_its_own_entry_alone() {
    let apis = [count_above(), min_stack()];
    for language in ALL {
        for (index, api) in apis.iter().enumerate() {
            let starter = starter(language, Some(api));
            assert!(!language.looks_broken(&starter), "{}", starter.text);
            assert!((language.has_entry)(&starter, Some(api)), "{}", starter.text);
            assert!(!(language.has_entry)(&starter, Some(&apis[1 - index])), "{}", starter.text);
        }
        assert!(!language.looks_broken(&starter(language, None)), "{language:?}");
    }
}

#[test]
fn a_starter_reads_back_as_its_signature() {
    let kinds = ["int", "bool", "string", "list<int>", "list<list<int>>"];
    for (language, kind) in ALL.iter().flat_map(|language| kinds.map(|kind| (language, kind))) {
        let wanted = signature("transform", &[("given", kind)], kind);
        let text = starter(language, Some(&Api::function(wanted.clone()))).text;
        let declared = language.authoring.declarations(language.grammar, &text);
        let found = declared.iter().find(|found| wanted.rank(&found.name).is_some());
        let found = found.unwrap_or_else(|| panic!("{text}"));
        let types = found.params.iter().map(|(_, spelled)| spelled).chain([&found.returns]);
        let types: Vec<_> = types.map(|spelled| spelled.kind.as_ref()).collect();
        assert_eq!(types, [Some(&wanted.returns); 2], "{text}");
    }
}

#[test]
fn a_parameter_may_be_named_like_a_keyword() {
    let keywords = ["class", "type", "default", "lambda", "function", "int", "match", "range"];
    let api = Api::function(signature("pick", &keywords.map(|name| (name, "int")), "int"));
    for language in ALL {
        let starter = starter(language, Some(&api));
        assert!(!language.looks_broken(&starter), "{}", starter.text);
    }
}

#[test]
fn a_program_makes_way_for_a_driver_and_no_line_moves() {
    for language in ALL {
        let sample = file(&language.file_name("main"), language.authoring.sample_program);
        assert!((language.has_entry)(&sample, None), "{language:?}");
        let driver = if language.id == "java" { sample.clone() } else { file("driver", "") };
        let rest = file(&sample.name, &(language.without_main)(&sample, &driver));
        assert_ne!(changed_lines(&sample.text, &rest.text), [0; 0], "{language:?}");
        // Python's `if __name__ == "__main__":` line remains, with an empty `()` as its body.
        let is_emptied = rest.text.ends_with(":\n    ()\n");
        assert!(is_emptied || !(language.has_entry)(&rest, None), "{}", rest.text);
    }
}

#[test]
fn what_a_student_prints_is_no_crash() {
    let stderr = "debug: i = 3\npanic: not really\nError at solution:12\n";
    for language in ALL {
        let crash = diagnosed(&language.file_name("solution"), stderr);
        assert_eq!(crash, Crash { printed: stderr.to_owned(), ..Crash::default() }, "{language:?}");
    }
}

#[test]
fn a_full_stack_blames_the_line_that_repeats() {
    let frames = [2, 7, 9, 7, 9, 7, 20].map(|line| SourceLine::named("a".to_owned(), line));
    let blamed = |exhausted| SourceLine::blamed(&frames, exhausted).unwrap().line;
    assert_eq!([None, Some(Exhausted::Heap), Some(Exhausted::Stack)].map(blamed), [2, 2, 7]);
}
