//! Small exercises that several topics share, and short ways to test one file against them.

use serde_json::Value;

use crate::support::Desk;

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

/// Tests the first of the files, with the others beside it.
pub fn judge(spec: &str, files: &[(&str, &str)]) -> Value {
    let desk = Desk::new();
    desk.exercise("task", spec);
    for (name, text) in files {
        desk.write(name, text);
    }
    desk.test(&["task", &format!("./{}", files[0].0)])
}
