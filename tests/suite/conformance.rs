//! One suite for every driver. Each folder of `tests/conformance/` holds an exercise, and a solution
//! in each language that can express it. A case must pass, unless its name starts with another
//! verdict and a colon, or with `fails:` where the verdict depends on the language.

use std::fs;

use serde_json::Value;

use crate::support::{Desk, assert_verdict, extension, for_each_language, project};

/// The report of each of these cases must hold these phrases, in every language.
const PHRASES: &[(&str, &[&str])] = &[
    ("fails: a missing function", &["absent"]),
    ("runtime-error: a stub that says TODO", &["has yet to be written"]),
    ("fails: a missing method", &["archive"]),
    ("runtime-error: the second call crashes", &["firstValue([])"]),
    ("runtime-error: the third call", &["Inbox(1)", "firstValue([])"]),
    ("wrong-answer: the fourth call", &["Inbox(1)", "add(\"b\")", "removeOldest()"]),
    ("wrong-answer: a list with a cycle", &["node 3 (value 3) leads back to node 2"]),
    ("wrong-answer: a tree with a cycle", &["root.left.right leads back to root"]),
    ("wrong-answer: returns instead of modifying", &["must change `nums` itself"]),
    ("wrong-answer: modifies instead of returning", &["must return the answer"]),
];

/// A Rust list made of `Box` links cannot have a cycle, so Rust is excused from this case.
const IMPOSSIBLE: (&str, &str) = ("rust", "wrong-answer: a list with a cycle");

/// Returns the cases of the exercise `values` that are too large to keep in its file.
fn large_cases() -> String {
    let up_to = |n: u32, between| (0..n).map(|i| i.to_string()).collect::<Vec<_>>().join(between);
    let (list, tree) = (up_to(100_000, ","), up_to(100_000, ",null,"));
    [
        ("100,000 nodes in a list", format!("echoList([{list}]) -> [{list}]")),
        ("100,000 nodes down one side", format!("echoTree([{tree}]) -> [{tree}]")),
        ("a result of 6 MB", format!("upTo(900000) -> [{}]", up_to(900_000, ","))),
    ]
    .map(|(name, call)| format!("\n[[case]]\nname = '{name}'\ncalls = '{call}'\n"))
    .concat()
}

fn report(case: &Value) -> String {
    format!("{}\n{}", case["message"].as_str().unwrap(), case["details"].as_str().unwrap())
}

/// Says what is wrong with a case's result, if anything.
fn flaw(case: &Value) -> Option<String> {
    let (name, verdict) = (case["name"].as_str().unwrap(), case["verdict"].as_str().unwrap());
    let as_named = match name.split_once(':') {
        None => verdict == "pass",
        Some(("fails", _)) => !matches!(verdict, "pass" | "error" | "skipped"),
        Some((wanted, _)) => verdict == wanted,
    };
    let report = report(case);
    let flat = report.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut phrases = PHRASES.iter().filter(|(case, _)| *case == name).flat_map(|(_, all)| *all);
    match phrases.find(|phrase| !flat.contains(**phrase)) {
        _ if !as_named => Some(format!("`{name}` was {verdict}: {report}")),
        Some(phrase) => Some(format!("`{name}` does not say {phrase:?}: {report}")),
        None => None,
    }
}

fn conforms(id: &str, language: &str, more_cases: &str) {
    let (desk, folder) = (Desk::new(), project("tests/conformance").join(id));
    let spec = fs::read_to_string(folder.join("exercise.toml")).unwrap();
    let spec_path = format!("exercises/{id}/exercise.toml");
    desk.write(&spec_path, &spec);
    let solution = folder.join(format!("solution.{}", extension(language)));
    if !solution.exists() {
        desk.run(&["setup", id, "--lang", language]).expect(2, &[" has no "]);
        return;
    }

    let starter = desk.test(&[id, &desk.setup(id, language)]);
    let cases = starter["cases"].as_array().unwrap();
    let ran = |case: &Value| case["verdict"] != "compile-error" && case["verdict"] != "error";
    assert!(!cases.is_empty() && cases.iter().all(ran), "the starter does not fit: {starter:#}");
    assert_ne!(starter["verdict"], "pass");

    desk.write(&spec_path, spec + more_cases);
    let result = desk.test(&[id, solution.to_str().unwrap()]);
    let cases = result["cases"].as_array().unwrap();
    assert!(!cases.is_empty(), "{}", report(&result));
    let possible = |case: &&Value| (language, case["name"].as_str().unwrap()) != IMPOSSIBLE;
    let flaws: Vec<_> = cases.iter().filter(possible).filter_map(flaw).collect();
    assert!(flaws.is_empty(), "{}\n\n{}", flaws.join("\n\n"), result["details"]);
}

fn values(language: &str) {
    conforms("values", language, &large_cases());
}
for_each_language!(values);

fn optionals(language: &str) {
    conforms("optionals", language, "");
}
for_each_language!(optionals);

fn maps(language: &str) {
    conforms("maps", language, "");
}
for_each_language!(maps);

fn effects(language: &str) {
    conforms("effects", language, "");
}
for_each_language!(effects);

fn errors(language: &str) {
    conforms("errors", language, "");
}
for_each_language!(errors);

fn a_class(language: &str) {
    conforms("class", language, "");
}
for_each_language!(a_class);

fn a_class_that_raises(language: &str) {
    conforms("class-errors", language, "");
}
for_each_language!(a_class_that_raises);

fn a_constructor_may_take_the_entrys_arguments(language: &str) {
    let code = match language {
        "cpp" => "struct B { int m; B(int n) : m(n) {} int twice(int n) { return m + n; } };",
        "java" => "class B { int m; B(int n) { m = n; } int twice(int n) { return m + n; } }",
        "python" => "class B:\n def __init__(b, n): b.m = n\n def twice(b, n): return b.m + n",
        "go" => {
            "type B struct{ m int }\nfunc NewB(n int) *B { return &B{n} }\n\
             func (b *B) twice(n int) int { return b.m + n }"
        }
        "rust" => {
            "struct B(i32);\n\
             impl B { fn new(n: i32) -> B { B(n) } fn twice(&self, n: i32) -> i32 { self.0 + n } }"
        }
        _ => "class B { constructor(n) { this.m = n } twice(n) { return this.m + n } }",
    };
    let file = format!("solution.{}", extension(language));
    assert_verdict(&crate::tiny::judge(crate::tiny::DOUBLE, &[(&file, code)]), "pass", &[]);
}
for_each_language!(a_constructor_may_take_the_entrys_arguments: cpp, java, python, go, rust, javascript);

/// Returns code with its own class `Node` that has these fields, and a function that prepends a 0.
fn with_own_node(language: &str, number: &str, next: &str) -> String {
    let code = match language {
        "c" => {
            "typedef struct Node { int NUMBER; struct Node *NEXT; } Node;
            Node *push(Node *head) { static Node n; n.NUMBER = head->NUMBER - 1; n.NEXT = head; return &n; }"
        }
        "cpp" => {
            "struct Node { int NUMBER; Node *NEXT; };
            Node *push(Node *head) { return new Node{head->NUMBER - 1, head}; }"
        }
        "java" => {
            "class Node { int NUMBER; Node NEXT; Node(int n, Node rest) { NUMBER = n; NEXT = rest; } }
            class Solution { Node push(Node head) { return new Node(head.NUMBER - 1, head); } }"
        }
        "python" => {
            "class Node:\n def __init__(self, n, rest):\n  self.NUMBER = n\n  self.NEXT = rest\n\
             def push(head):\n return Node(head.NUMBER - 1, head)"
        }
        "go" => {
            "type Node struct { NUMBER int; NEXT *Node }
            func push(head *Node) *Node { return &Node{head.NUMBER - 1, head} }"
        }
        "rust" => {
            "struct Node { NUMBER: i32, NEXT: Option<Box<Node>> }
            fn push(head: Option<Box<Node>>) -> Option<Box<Node>> {
                Some(Box::new(Node { NUMBER: head.as_ref()?.NUMBER - 1, NEXT: head }))
            }"
        }
        _ => {
            "class Node { constructor(n, rest) { this.NUMBER = n; this.NEXT = rest; } }
            function push(head) { return new Node(head.NUMBER - 1, head); }"
        }
    };
    code.replace("NUMBER", number).replace("NEXT", next)
}

fn a_node_class_of_ones_own_serves(language: &str) {
    let file = format!("solution.{}", extension(language));
    for (number, next) in [("data", "next"), ("cargo", "next_node"), ("Element", "link")] {
        let code = with_own_node(language, number, next);
        assert_verdict(&crate::tiny::judge(crate::tiny::PUSH, &[(&file, &code)]), "pass", &[]);
    }
}
for_each_language!(a_node_class_of_ones_own_serves);

fn a_tree_class_of_ones_own_serves(language: &str) {
    let code = match language {
        "c" | "cpp" => {
            "struct Bst { int height, key; struct Bst *leftChild, *rightChild; };
            int lean(struct Bst *t) { return t->rightChild->key - t->leftChild->key; }"
        }
        "java" => {
            "class Bst { int height, key; Bst leftChild, rightChild; }
            class Solution { int lean(Bst t) { return t.rightChild.key - t.leftChild.key; } }"
        }
        "python" => {
            "from dataclasses import dataclass\n@dataclass\nclass Bst:\n height: int\n key: int\n \
             leftChild: object\n rightChild: object\n\
             def lean(t):\n return t.rightChild.key - t.leftChild.key\nprint(input())"
        }
        "go" => {
            "type Bst struct { height, key int; leftChild, rightChild *Bst }
            func lean(t *Bst) int { return t.rightChild.key - t.leftChild.key }"
        }
        "rust" => {
            "type Link = Option<Box<Bst>>;
            struct Bst { height: i32, key: i32, left_child: Link, right_child: Link }
            fn lean(t: Link) -> i32 { let t = t.unwrap(); t.right_child.unwrap().key - t.left_child.unwrap().key }"
        }
        _ => {
            "function Bst() { this.height = 0; this.key = 0; this.leftChild = this.rightChild = null; }
            function lean(t) { return t.rightChild.key - t.leftChild.key; }"
        }
    };
    let spec = "[function]\nname = 'lean'\nparams = [{ name = 't', type = 'TreeNode' }]\n\
        returns = 'int'\n[[case]]\ncalls = 'lean([5, 2, 9]) -> 7'\n";
    let file = format!("solution.{}", extension(language));
    assert_verdict(&crate::tiny::judge(spec, &[(&file, code)]), "pass", &[]);
}
for_each_language!(a_tree_class_of_ones_own_serves);

fn a_helper_class_does_not_replace_the_supplied_node(language: &str) {
    let code = match language {
        "python" => {
            "class Node:\n def __init__(self, data):\n  self.data, self.next = data, None\n\
             def push(head):\n return ListNode(head.val - 1, head)"
        }
        _ => {
            "class Node { data; next; }
            function push(head) { return new ListNode(head.val - 1, head); }"
        }
    };
    let file = format!("solution.{}", extension(language));
    assert_verdict(&crate::tiny::judge(crate::tiny::PUSH, &[(&file, code)]), "pass", &[]);
}
for_each_language!(a_helper_class_does_not_replace_the_supplied_node: python, javascript);

fn a_stub_is_reported_at_its_line(language: &str) {
    let code = match language {
        "java" => "class S { void check() {\nthrow new IllegalStateException(\"TODO\"); } }",
        "python" => "def check():\n raise Exception('TODO')",
        "go" => "func check() {\npanic(\"TODO\") }",
        "rust" => "fn check() {\npanic!(\"TODO\") }",
        _ => "function check() {\nthrow new Error('TODO'); }",
    };
    let file = format!("solution.{}", extension(language));
    let result = crate::tiny::judge(crate::tiny::RAISES, &[(&file, code)]);
    assert_verdict(&result, "runtime-error", &[&format!("{file}:2: the function has yet")]);
}
for_each_language!(a_stub_is_reported_at_its_line: java, python, go, rust, javascript);

fn a_text_that_the_library_refuses_as_a_number_is_an_error_on_purpose(language: &str) {
    let code = match language {
        "cpp" => "#include <string>\nint check() { return std::stoi(\"x\"); }",
        "java" => "int check() { return Integer.parseInt(\"x\"); }",
        _ => "def check():\n return int('x')",
    };
    let file = format!("solution.{}", extension(language));
    assert_verdict(&crate::tiny::judge(crate::tiny::RAISES, &[(&file, code)]), "pass", &[]);
}
for_each_language!(a_text_that_the_library_refuses_as_a_number_is_an_error_on_purpose: cpp, java, python);
