//! Small exercises that several topics share, and short ways to test one file against them.

use serde_json::Value;

use crate::support::{Desk, Ran, tested};

pub const DOUBLE: &str = r#"
[function]
name = "twice"
params = [{ name = "n", type = "int" }]
returns = "int"
[[case]]
name = "four"
args = [4]
expect = 8
"#;

pub const PRINT_EIGHT: &str = "[[case]]\nname = \"eight\"\nstdin = \"\"\nexpect = \"8\"\n";

pub const PUSH: &str = r#"
[function]
name = "push"
params = [{ name = "head", type = "ListNode" }]
returns = "ListNode"
[[case]]
calls = "push([1, 2]) -> [0, 1, 2]"
"#;

pub const RAISES: &str = "[function]\nname = 'check'\n[[case]]\ncalls = 'check() raises'\n";

pub const REST: &str = "[function]\nname = 'rest'\nparams = [{ name = 'head', type = 'ListNode' }]
    returns = 'ListNode'\n[[case]]\ncalls = 'rest([1, 2, 3]) -> [2, 3]'\n";

pub const COUNTER: &str =
    "[class]\nname = 'Counter'\nparams = [{ name = 'seen', type = 'list<int>' }]
    [[class.method]]\nname = 'next'\nreturns = 'int'
    [[case]]\ncalls = '''Counter([7, 8])\nnext() -> 3\nnext() -> 4'''\n";

/// A spec with functions over nodes. Each case is named after the function that it calls.
pub const NODES: &str = r#"
[[function]]
name = "length"
params = [{ name = "head", type = "ListNode" }]
returns = "int"
[[function]]
name = "leaf"
params = [{ name = "n", type = "int" }]
returns = "TreeNode"
[[function]]
name = "clear"
params = [{ name = "nums", type = "list<int>" }]
modifies = "nums"
[[case]]
name = "length"
calls = "length([5, 6]) -> 2"
[[case]]
name = "leaf"
calls = "leaf(3) -> [3]"
[[case]]
name = "clear"
calls = "clear([1]) -> [0]"
"#;

pub const STACK: &str = r#"
[class]
name = "Stack"
[[class.method]]
name = "push"
params = [{ name = "item", type = "string" }]
[[class.method]]
name = "pop"
returns = "string"
[[class.method]]
name = "itemAt"
params = [{ name = "index", type = "int" }]
returns = "string"
[[case]]
name = "on purpose"
calls = """
Stack()
pop() raises
push("a")
pop() -> "a"
itemAt(-1) raises
"""
[[case]]
name = "by accident"
calls = "Stack()\nitemAt(1) raises"
"#;

pub const TOTAL: &str = r#"
[function]
name = "total"
params = [{ name = "n", type = "int" }]
returns = "int"
[[case]]
args = [3]
expect = 6
"#;

pub const PRINTS_42: &str = "[[case]]\nexpect = \"42\"\n";

/// Tests the first of the files, with the others beside it.
pub fn judge(spec: &str, files: &[(&str, &str)]) -> Value {
    let desk = Desk::new();
    desk.exercise("task", spec);
    for (name, text) in files {
        desk.write(name, text);
    }
    desk.test(&["task", &format!("./{}", files[0].0)])
}

/// Judges `code` as the function `f` on one case.
pub fn function(file: &str, signature: (&str, &str), case: (&str, &str), code: &str) -> Value {
    let desk = Desk::new();
    desk.exercise("f", &spec(signature, case)).write(file, code).test(&["f", file])
}

/// Does the same as `function`, but the function is called `name`.
pub fn named(name: &str, file: &str, types: (&str, &str), case: (&str, &str), code: &str) -> Value {
    let spec = spec(types, case).replace("\"f\"", &format!("\"{name}\""));
    Desk::new().exercise("f", &spec).write(file, code).test(&["f", file])
}

/// Returns a spec for the function `f` with one case. `params` has the types, separated by spaces.
pub fn spec((params, returns): (&str, &str), (args, expect): (&str, &str)) -> String {
    let params: Vec<_> = (params.split_whitespace().enumerate())
        .map(|(index, kind)| format!("{{ name = \"p{index}\", type = \"{kind}\" }}"))
        .collect();
    format!(
        "[function]\nname = \"f\"\nparams = [{}]\nreturns = \"{returns}\"\n\
         [[case]]\nname = \"one\"\nargs = [{args}]\nexpect = {expect}\n",
        params.join(", ")
    )
}

/// Tests one file against `spec`, and returns the text report.
pub fn tried(spec: &str, file: &str, code: &str) -> Ran {
    Desk::new().exercise("task", spec).write(file, code).run(&["test", "task"])
}

/// Tests one program, on an exercise that expects it to print 42.
pub fn result_of(file: &str, code: impl AsRef<[u8]>) -> Ran {
    let desk = Desk::new();
    desk.exercise("answer", PRINTS_42).write(file, code);
    tested(&desk, &["answer", file])
}
