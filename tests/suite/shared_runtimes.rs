//! Cases that share a runtime get the verdicts that they get alone. Most programs here were written
//! to tell the two apart.

use serde_json::Value;

use crate::support::{Desk, Ran, extension, for_each_language, needs};

/// Each case gives a number, and expects the same number back. The third case is hidden.
const ECHO: &str = r#"
[[case]]
stdin = "1"
expect = "1"
[[case]]
stdin = "2"
expect = "2"
[[case]]
stdin = "3"
expect = "3"
hidden = true
[[case]]
stdin = "4"
expect = "4"
"#;

/// Returns a letter for each case. `S` is a pass in a shared runtime, `p` is a pass that ran alone
/// or is hidden, and `-` is a failure.
fn letters(result: &Value) -> String {
    let letter = |case: &Value| match (case["verdict"] == "pass", case["shared"] == true) {
        (true, true) => 'S',
        (true, false) => 'p',
        (false, _) => '-',
    };
    result["cases"].as_array().unwrap().iter().map(letter).collect()
}

/// Returns the letters with sharing on, and checks that nothing else differs with sharing off.
#[track_caller]
fn both_ways(desk: &Desk, file: &str, source: &str) -> String {
    desk.write(file, source);
    let [shared, fresh] = ["", "fresh"].map(|runtime| {
        let mut command = desk.command(&["test", "task", file, "--format", "json", "--jobs", "1"]);
        Ran::of(command.env("HARNESS_RUNTIME", runtime)).json()
    });
    let told = |result: &Value| -> Vec<Value> {
        let cases = result["cases"].as_array().unwrap();
        cases.iter().flat_map(|case| [case["verdict"].clone(), case["details"].clone()]).collect()
    };
    assert!(!told(&fresh).is_empty(), "{source}\n{fresh:#}");
    assert_eq!(told(&shared), told(&fresh), "{source}");
    assert!(!letters(&fresh).contains('S'));
    letters(&shared)
}

#[track_caller]
fn check_programs(language: &str, around: impl Fn(&str) -> String, programs: &[(&str, &str)]) {
    let (desk, file) = (Desk::new(), format!("solution.{}", extension(language)));
    desk.exercise("task", ECHO);
    for (wanted, code) in programs {
        assert_eq!(both_ways(&desk, &file, &around(code)), *wanted, "{code}");
    }
}

fn java(code: &str) -> String {
    format!(
        "import java.io.*; import java.util.*; import java.util.stream.*;
        class Main {{
            static int runs;
            enum Suit {{ CLUBS, HEARTS }}
            static int deep(int n) {{ return n == 0 ? 0 : 1 + deep(n - 1); }}
            public static void main(String[] args) throws Exception {{
                int n = new Scanner(System.in).nextInt();
                {code}
            }}
        }}"
    )
}

#[test]
fn java_starts_afresh_in_a_shared_jvm() {
    needs!("java");
    let programs = [
        ("S---", "System.out.println(++runs);"),
        (
            "SSpS",
            "System.in.close();
            try (PrintWriter out = new PrintWriter(System.out)) {
                Map<List<Integer>, Long> counts = Stream.of(List.of(n))
                    .collect(Collectors.groupingBy(key -> key, Collectors.counting()));
                counts.forEach((key, count) -> out.printf(\"%d%n\", key.get(0) * count));
            }",
        ),
        // The byte is never flushed.
        ("----", "System.out.write('0' + n);"),
        ("S-pS", "System.out.println(n); if (n == 2) System.exit(3);"),
        // This array is too large for a host's heap, but is within the memory limit.
        ("SppS", "System.out.println(new byte[n == 2 ? 200 << 20 : 1].length > 0 ? n : 0);"),
    ];
    check_programs("java", java, &programs);
}

#[test]
fn java_that_could_tell_gets_a_jvm_of_its_own() {
    needs!("java");
    let desk = Desk::new();
    desk.exercise(
        "task",
        "[[case]]\nstdin = '1'\nexpect = '1'\n[[case]]\nstdin = '2'\nexpect = '2'",
    );
    let telling = [
        "System.setProperty(\"seen\", \"yes\");",
        "Locale.setDefault(Locale.GERMANY);",
        "new PrintWriter(\"left.txt\").close();",
        "Stream.of(n).parallel().count();",
        "System.nanoTime();",
        "new HashSet<Suit>();",
        "Objects.hash(n, Suit.CLUBS);",
        "try { deep(n); } catch (Throwable full) {}",
        "try { deep(n); } finally { deep(0); }",
        "String key = \"\" + new int[n];",
        "new DataInputStream(System.in).skipBytes(9);",
    ];
    for code in telling {
        desk.write("Main.java", java(&format!("{code} System.out.println(n);")));
        assert_eq!(letters(&desk.test(&["task", "Main.java", "--jobs", "1"])), "pp", "{code}");
    }
}

#[test]
fn python_starts_afresh_in_a_fork() {
    needs!("python");
    let programs = [
        ("S---", "import math\nmath.runs = getattr(math, 'runs', 0) + 1\nprint(math.runs)"),
        ("SSpS", "import sys\nprint(open(0).read())\nsys.stdout.close()"),
        ("S-pS", "n = input()\nprint(n)\nexit(n == '2')"),
        ("SppS", "n = int(input())\nbig = b'x' * (200 << 20 if n == 2 else 1)\nprint(n)"),
        // The gate does not see this way to open a file, so the leftover file must end the host.
        ("p---", "import io\nf = io.FileIO('runs', 'a+')\nf.write(b'x')\nprint(f.tell())"),
        // `collections.abc` does not exist until `typing` is imported, so this must fail in a host
        // too.
        ("----", "import collections\nvars(collections)['abc']\nimport typing\nprint(input())"),
        ("pppp", "import random\nprint(input())"),
        ("pppp", "class Node: pass\nnodes = {Node()}\nprint(input())"),
        // The buffer is flushed only when its class is collected, at exit.
        (
            "----",
            "import io, typing\nprint(input())\nclass Log: out = io.TextIOWrapper(io.FileIO(1, 'w', closefd=False))\n\
            logs: typing.List[Log] = []\nLog.out.write('debug')",
        ),
    ];
    check_programs("python", str::to_owned, &programs);
}

#[test]
fn javascript_starts_afresh_in_a_realm() {
    needs!("javascript");
    let around =
        |code: &str| format!("const n = +require('fs').readFileSync(0).toString();\n{code}");
    let alone = [
        (
            "----",
            "'use strict'; (() => { 'use strict'; undeclared = () => n; })(); console.log(n);",
        ),
        ("pppp", "console.log(typeof Buffer === 'function' ? n : 0);"),
        ("----", "console.log(typeof Buffer === 'function' ? 0 : n);"),
        ("----", "console.log(n); process.exitCode = 1;"),
        ("----", "const { write } = process.stdout; write(`${n}`);"),
        ("----", "process.stdout = { write() {} }; process.stdout.write('x'); console.log(n);"),
        ("pppp", "console.log(Math.random() < 2 ? n : 0);"),
    ];
    check_programs("javascript", around, &alone);
    // An older Node cannot make the realms that a host needs, so it shares nothing.
    let desk = Desk::new();
    desk.exercise("task", ECHO);
    if both_ways(&desk, "plain.js", &around("console.log(n)")) == "pppp" {
        return crate::support::skip("this Node is older than 20.18");
    }
    let counting = [
        ("S---", "Array.prototype.runs = ([].runs ?? 0) + 1; console.log([].runs);"),
        (
            "S---",
            "const all = console.log.constructor('return this')(); console.log(all.runs = ~~all.runs + 1);",
        ),
        ("SSpS", "if (require.main === module) process.stdout.write(`${n}\\n`);"),
    ];
    check_programs("javascript", around, &counting);
}

fn a_function_keeps_nothing_between_cases(language: &str) {
    let source = match language {
        "java" => "class Solution { static int sum; int add(int n) { return sum += n; } }",
        "python" => "def add(n, seen=[]):\n    seen.append(n)\n    return sum(seen)\n",
        _ => "let sum = 0;\nfunction add(n) { return (sum += n); }\n",
    };
    let desk = Desk::new();
    desk.exercise(
        "task",
        r#"[function]
name = "add"
params = [{ name = "n", type = "int" }]
returns = "int"
[[case]]
calls = "add(1) -> 1\nadd(2) -> 3"
[[case]]
calls = "add(4) -> 7"
[[case]]
calls = "add(5) -> 5"
"#,
    );
    assert_eq!(both_ways(&desk, &format!("solution.{}", extension(language)), source), "S-S");
}

for_each_language!(a_function_keeps_nothing_between_cases: java, python, javascript);

#[test]
fn a_visible_case_does_not_show_what_became_of_hidden_ones() {
    needs!("python");
    let desk = Desk::new();
    let case = |stdin: u8, hidden: bool| {
        format!("[[case]]\nstdin = '{stdin}'\nexpect = 'ok'\nhidden = {hidden}\n")
    };
    desk.exercise("task", &[case(0, false), case(1, true), case(2, true), case(0, false)].concat());
    let ends_hosts = "big = b'x' * (200 << 20 if input() != '0' else 1)\nprint('ok')";
    assert_eq!(both_ways(&desk, "solution.py", ends_hosts), "SppS");
}
