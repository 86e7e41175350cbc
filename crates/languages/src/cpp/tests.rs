use super::DIALECT;
use crate::Exhausted;
use crate::native::GeneratedCall;
use crate::native::outline::Outline;
use crate::tests::*;

fn outline(text: &str) -> Outline {
    Outline::of(&DIALECT, [&file("a.cpp", text)])
}

#[test]
fn an_outline_knows_scopes_access_and_defaults() {
    let outline = outline(
        "namespace hw { class Deck { int top(int n = 0) { return n; } public: void deal(); }; }\n\
         TEST(Deck, Deals) { }\n",
    );
    assert_eq!(outline.classes["Deck"].path, ["hw", "Deck"]);
    let [top, deal] = &outline.functions[..] else { panic!("two functions are wanted") };
    assert_eq!((top.is_private, top.params.len(), top.required), (true, 1, 0));
    assert!(!deal.is_private && outline.is_member(deal) && !outline.is_defined(deal));
    assert_eq!(outline.tests.len(), 1);
}

#[test]
fn the_method_of_solution_is_tried_first_though_it_is_private() {
    let outline = outline(
        "int countAbove(vector<int> v, int n) { return 0; }\n\
         class Solution { int countAbove(vector<int>& v, int n) { return 0; } };\n",
    );
    let calls = (DIALECT.calls)(&outline, &count_above(), 0);
    let in_solution =
        |call: &GeneratedCall| (call.declarations.clone() + &call.body).contains("Solution");
    assert!(calls[0].reaches_private && in_solution(&calls[0]));
    assert!(calls.iter().any(|call| !call.reaches_private && !in_solution(call)));
}

#[test]
fn a_class_needs_no_constructor_but_needs_its_methods() {
    let outline = outline("struct MinStack { void push(int v) {} };");
    let can_call =
        [0, 1, 2].map(|entry| !(DIALECT.calls)(&outline, &min_stack(), entry).is_empty());
    assert_eq!(can_call, [true, true, false]);
}

#[test]
fn like_includes_share_a_precompiled_header() {
    let slow = DIALECT.slow_headers;
    assert_eq!(slow(&["vector", "string", "map", "iostream"]), ["iostream", "vector"]);
    assert_eq!(slow(&["vector", "bits/stdc++.h"]), ["bits/stdc++.h"]);
}

#[test]
fn an_uncaught_exception_is_put_in_plain_words() {
    let thrown = |rest: &str| {
        diagnosed("a.cpp", &format!("mine terminate called after throwing an instance of {rest}\n"))
    };
    let range = "'std::out_of_range'\n  what():  vector::_M_range_check: \
        __n (which is 18446744073709551615) >= this->size() (which is 3)";
    assert_crash(&thrown(range), "index -1 is outside a container of size 3", None, "mine ");
    assert_eq!(thrown("'std::bad_alloc'").exhausted, Some(Exhausted::Heap));
}
