//! One suite for every driver: awkward values go into an identity function and must come back.

use crate::support::{Desk, assert_verdict, for_each_language};

/// Each type, and its values as TOML. They are sent one to a case.
const VALUES: &[(&str, &[&str])] = &[
    ("int", &["0", "2147483647", "-2147483648"]),
    ("long", &["-1", "9007199254740993", "9223372036854775807", "-9223372036854775808"]),
    ("double", &["0.1", "-3.0", "1.7976931348623157e308", "5e-324"]),
    ("bool", &["true", "false"]),
    ("char", &[r#""'""#, r#""\n""#]),
    ("string", &[r#""""#, r#"" \"q\" 'q' \\n %s ${x}\n\r\n\ti1\n""#, r#""é♛😀\u2028\uFEFF""#]),
    ("list<long>", &["[]", "[9223372036854775807, 0, -9223372036854775808]"]),
    ("list<bool>", &["[true, false]"]),
    ("list<list<char>>", &[r#"[["a", " "], [], ["\\"]]"#]),
    ("list<list<double>>", &["[[], [1.0, -2.5e-7]]"]),
    ("list<list<string>>", &["[]", "[[]]", r#"[[""], ["a\nb", "♛"], []]"#]),
    ("list<list<list<int>>>", &["[[], [[]], [[1, -2], [], [3]]]"]),
];

/// The starter with its body replaced, so that starters are shown to fit their drivers too.
fn identity(starter: &str, language: &str) -> String {
    let (head, body) = starter.split_once(" Write your solution here.\n").unwrap();
    let closers = body
        .lines()
        .filter(|line| matches!(line.trim(), "}" | "};"))
        .collect::<Vec<_>>()
        .join("\n");
    let sizes = [
        ("returnSize", "valueSize"),
        ("returnColumnSizes", "valueColSize"),
        ("returnSizes3", "valueSizes3"),
    ];
    let sizes = sizes
        .iter()
        .filter(|(name, _)| head.contains(name))
        .map(|(out, given)| format!("*{out} = {given}; "));
    let end = if matches!(language, "python" | "go") { "" } else { ";" };
    format!("{head}\n    {}return value{end}\n{closers}\n", sizes.collect::<String>())
}

fn values_come_back(language: &str) {
    for (kind, values) in VALUES {
        let desk = Desk::new();
        let cases: String = values
            .iter()
            .map(|value| format!("[[case]]\nargs = [{value}]\nexpect = {value}\n"))
            .collect();
        let function = format!(
            "name = 'echo'\nparams = [{{ name = 'value', type = '{kind}' }}]\nreturns = '{kind}'"
        );
        desk.exercise("echo", &format!("[function]\n{function}\n{cases}"));
        let file = desk.setup("echo", language);
        desk.write(&file, identity(&desk.read(&file), language));
        assert_verdict(&desk.test(&["echo"]), "pass", &[]);
    }
}

for_each_language!(values_come_back);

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
    let file = format!("solution.{}", crate::support::extension(language));
    assert_verdict(&crate::tiny::judge(crate::tiny::DOUBLE, &[(&file, code)]), "pass", &[]);
}
for_each_language!(a_constructor_may_take_the_entrys_arguments: cpp, java, python, go, rust, javascript);
