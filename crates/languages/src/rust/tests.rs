use harness_base::source::Sources;
use harness_base::value::Api;

use super::entries::Entries;
use super::function;
use super::outline::Outline;
use crate::Exhausted;
use crate::tests::*;

#[test]
fn an_outline_has_what_is_compiled_outside_tests() {
    let outline = Outline::of(
        "mod inner { impl Ord for Deck<u8> { fn cmp<T>(&mut self, v: &mut [i32], t: T) {} } }\n\
         #[cfg(test)]\nmod tests { fn hidden() {} }\nfn main() { panic!() }\n",
    );
    let [cmp, main] = &outline.functions[..] else { panic!("two functions are wanted") };
    assert_eq!(outline.scopes[cmp.scope].path, ["inner"]);
    assert_eq!(cmp.owner.map(|owner| (owner.kind, owner.implements)), Some(("Deck", Some("Ord"))));
    let parameters: Vec<_> = cmp.parameters.iter().map(|p| (p.is_mutable(), p.generic)).collect();
    assert_eq!(parameters, [(true, false), (false, true)]);
    assert!(main.is_main());
    assert_eq!(outline.deliberate_panic_lines, [4]);
}

#[test]
fn the_entry_in_solution_wins() {
    let api = count_above();
    let outlines = [Outline::of(
        "fn count_above(v: &[i32], n: i32) -> i32 { 0 }\n\
         impl Solution { fn count_above(v: Vec<i32>, n: i32) -> i32 { 0 } }\n",
    )];
    let (_, function) = Entries::new(&api, &outlines).function(0).unwrap();
    assert_eq!(function.parameters[0].kind, "Vec<i32>");
}

#[test]
fn a_function_that_cannot_change_its_argument_is_refused() {
    let mut sort = signature("sort", &[("values", "list<int>")], "nothing");
    sort.modifies = Some("values".to_owned());
    let (api, outlines) = (Api::function(sort), [Outline::of("fn sort(mut v: Vec<i32>) {}")]);
    let entries = Entries::new(&api, &outlines);
    assert_eq!(entries.calling_module(0), None);
    assert!(entries.refusal(0).contains("sort cannot change the caller's values"));
}

#[test]
fn an_adapted_file_keeps_its_lines() {
    let text = "use crate::absent::Thing;\nimpl Solution {\n\
        fn count_above(v: Vec<i32>, n: i32) -> i32 { 0 }\n}\nfn main() {}\n";
    let (api, outlines) = (count_above(), [Outline::of(text)]);
    let sources = Sources::single(file("a.rs", text));
    let adapted = function::adapt(&sources, &Entries::new(&api, &outlines));
    let lines: Vec<_> = (1..).map_while(|number| adapted.line("a.rs", number)).collect();
    assert_eq!(lines[2], text.lines().nth(2).unwrap());
    for line in [lines[0], lines[4]] {
        assert!(line.starts_with("#[cfg("), "{line}");
    }
    let (_, added) = adapted.files.iter().find(|(name, _)| name != "a.rs").unwrap();
    assert!(added.contains("pub struct Solution;") && added.contains("count_above"), "{added}");
}

#[test]
fn a_panic_is_read_in_its_old_form_and_its_new() {
    let message = "index out of bounds: the len is 3 but the index is 18446744073709551615";
    for report in [format!("a.rs:7:5:\n{message}"), format!("'{message}', a.rs:7:5")] {
        let stderr = format!("mine\nthread 'main' panicked at {report}\nnote: run with `RUST`\n");
        assert_crash(&diagnosed("a.rs", &stderr), "index -1 is outside", Some(7), "mine");
    }
}

#[test]
fn a_full_stack_is_told_from_a_full_heap() {
    let stderrs =
        ["\nthread 'main' has overflowed its stack\n", "memory allocation of 99 bytes failed\n"];
    let exhausted = stderrs.map(|stderr| diagnosed("a.rs", stderr).exhausted);
    assert_eq!(exhausted, [Some(Exhausted::Stack), Some(Exhausted::Heap)]);
}

#[test]
fn modules_are_followed() {
    let found = companions_among(&[
        ("main.rs", "mod board;\nfn main() {}\n"),
        ("board/mod.rs", "mod cell;\n"),
        ("board/cell.rs", ""),
        ("idle.rs", ""),
    ]);
    assert_eq!(found, ["board/cell.rs", "board/mod.rs"]);
}
