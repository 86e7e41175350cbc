use harness_base::value::Api;

use super::{C, DIALECT, call};
use crate::native::GeneratedCall;
use crate::native::outline::Outline;
use crate::tests::*;

fn calls(text: &str, api: &Api, entry: usize) -> Vec<GeneratedCall> {
    call::calls(&Outline::of(&DIALECT, [&file("a.c", text)]), api, entry)
}

#[test]
fn an_outline_tells_what_is_defined_from_what_is_declared() {
    let text = "#include <stdio.h>\n#include \"own.h\"\ntypedef int *Row;\nint absent(void);\n\
        static char **split(const char *s, int grid[][8]) { int local; }\n";
    let outline = Outline::of(&DIALECT, [&file("a.c", text)]);
    let includes: Vec<_> = outline.includes.iter().map(|it| (&*it.name, it.quoted)).collect();
    assert_eq!(includes, [("stdio.h", false), ("own.h", true)]);
    assert_eq!(Vec::from_iter(outline.defined_names()), ["split"]);
    assert_eq!(Vec::from_iter(&outline.globals), ["Row", "absent", "split"]);
    let split = outline.definitions().next().unwrap();
    assert_eq!((&*split.returns.base, split.returns.pointers, split.is_static), ("char", 2, true));
    assert!(split.params[1].has_inline_rows);
}

#[test]
fn an_array_needs_its_length_on_either_side() {
    let count = |params| calls(&format!("int count_above({params}) {{}}"), &count_above(), 0).len();
    assert_eq!(count("int *v, int size, int least"), 1);
    assert_eq!(count("size_t size, const int v[], int least"), 1);
    assert_eq!(count("int *v, int least"), 0);
}

#[test]
fn a_class_is_its_functions_and_is_freed_if_it_can_be() {
    let text = "typedef struct { int n; } S;\nS *min_stack_new(void) {}\n\
        void min_stack_push(S *s, int v) {}\n";
    assert!(calls(text, &min_stack(), 1)[0].body.contains("(min_stack_push)(harness_object, "));
    assert!(calls(text, &min_stack(), 2).is_empty());
    let is_freed = |text: &str| calls(text, &min_stack(), 0)[0].body.contains("harness_release");
    assert!(!is_freed(text) && is_freed(&format!("{text}void minStackFree(S *s) {{}}")));
}

#[test]
fn what_c_lacks_is_named() {
    let lack = |kind| (C.cannot_express)(&Api::function(signature("f", &[], kind)));
    assert_eq!(lack("optional<string>"), None);
    assert!(lack("list<map<int, int>>").unwrap().contains("map"));
}

#[test]
fn a_header_brings_the_file_that_defines_it() {
    let found = companions_among(&[
        ("a.c", "#include \"stack.h\"\nint main(void) { push(1); }\n"),
        ("stack.h", "void push(int);\n"),
        ("stack.c", "#include \"stack.h\"\nvoid push(int n) {}\n"),
        ("old.c", "void push(int n) {}\nint main(void) {}\n"),
    ]);
    assert_eq!(found, ["stack.c", "stack.h"]);
}

#[test]
fn a_sanitizers_report_names_the_array() {
    let source = file("a.c", "int board[8];\nint f(int i) { return board[i]; }\n");
    let stderr = "mine\na.c:2:28: runtime error: index 8 out of bounds for type 'int [8]'\n";
    let crash = (C.runtime.diagnose)(stderr, &harness_base::source::Sources::single(source));
    assert_crash(&crash, "index 8 is outside board[8]", Some(2), "mine\n");
}

#[test]
fn the_line_of_a_use_is_blamed_rather_than_that_of_the_free() {
    let stderr = "=========\n==1==ERROR: AddressSanitizer: heap-use-after-free on address 0x6\n\
        READ of size 4 at 0x6 thread T0\n    #0 0x1 in f /b/a.c:9\nfreed by thread T0 here:\n\
        \x20   #0 0x2 in g /b/a.c:3\nSUMMARY: AddressSanitizer: heap-use-after-free /b/a.c:9 in f\n";
    assert_crash(&diagnosed("a.c", stderr), "read after it had been freed", Some(9), "");
}

#[test]
fn a_failed_assert_has_its_line() {
    let crash = diagnosed("a.c", "mine\nprogram: a.c:5: f: Assertion `n > 0' failed.\n");
    assert_crash(&crash, "assert(n > 0) failed", Some(5), "mine\n");
}
