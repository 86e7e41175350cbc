//! Two exercises of one case each, for tests of how a language takes a file.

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

/// Tests the first of the files.
pub fn judge(spec: &str, files: &[(&str, &str)]) -> Value {
    let desk = Desk::new();
    desk.exercise("task", spec);
    for (name, text) in files {
        desk.write(name, text);
    }
    desk.test(&["task", &format!("./{}", files[0].0)])
}
