//! Tests cases that come from templates, and the digests of their long answers.

use crate::support::{Desk, assert_verdict, needs};

const ANSWERS: &str = "exercises/it/answers.json";

/// Makes an exercise, saves its answers with `verify --update`, and then removes its reference.
fn frozen(spec: &str, reference: &str) -> Desk {
    let desk = Desk::new();
    desk.exercise("it", &format!("languages = ['python']\n{spec}"));
    desk.write("reference/it/solution.py", reference);
    desk.run(&["verify", "it", "--update"]).expect(0, &["answers.json: updated"]);
    desk.run(&["verify", "it"]).expect(0, &["answers.json: current"]);
    desk.run(&["pack", "it", "--out", "handout"]).expect(0, &[]);
    std::fs::remove_dir_all(desk.path("reference")).unwrap();
    desk
}

fn judged(desk: &Desk, code: &str) -> serde_json::Value {
    desk.write("solution.py", code).test(&["it"])
}

#[test]
fn a_long_answer_is_frozen_small_and_judged_as_the_checker_would() {
    needs!("python");
    let spec = "[function]\nname = 'f'\nparams = [{ name = 'x', type = 'list<int>' }]\n\
        returns = 'list<list<int>>'\n[checker]\nunordered = true\n\
        [[case]]\ntemplate = '[{{ numbers(2000, 1, 999999) }}]'\ncount = 2";
    let desk = frozen(spec, "def f(x): return [[n, 0] for n in x]");
    assert!(desk.read(ANSWERS).len() < 400, "{}", desk.read(ANSWERS));
    for (answer, verdict) in [
        ("[[n, 0] for n in x]", "pass"),
        ("[(n, 0) for n in sorted(x)]", "pass"),
        ("[[0, n] for n in x]", "wrong-answer"),
        ("[[n, 0] for n in x[1:]]", "wrong-answer"),
        ("[[str(n), 0] for n in x]", "wrong-answer"),
        ("None", "wrong-answer"),
        ("1 // 0", "runtime-error"),
    ] {
        let own = judged(&desk, &format!("def f(x): return {answer}"));
        let written_out = desk.test(&["handout/exercises/it", "solution.py"]);
        assert_eq!([&own["verdict"], &written_out["verdict"]], [verdict; 2], "{answer}");
    }
}

#[test]
fn a_digest_covers_every_call_of_a_class() {
    needs!("python");
    let spec = "[class]\nname = 'Sum'\n[[class.method]]\nname = 'add'\n\
        params = [{ name = 'n', type = 'int' }]\nreturns = 'int'\n\
        [[case]]\ntemplate = 'Sum();{% for n in steps(1500, 1, 1) %}add({{ n }});{% endfor %}'";
    let sum = "class Sum:\n t = 0\n def add(s, n):\n  s.t += n\n  return s.t";
    let desk = frozen(spec, sum);
    assert!(desk.read(ANSWERS).contains("\"digests\""));
    assert_verdict(&judged(&desk, sum), "pass", &[]);
    assert_verdict(&judged(&desk, &format!("{sum} + (n == 700)")), "wrong-answer", &["stress"]);
    assert_verdict(&judged(&desk, &format!("{sum} // (n != 700)")), "runtime-error", &[]);
}

#[test]
fn numbers_that_need_only_be_close_are_frozen_whole() {
    needs!("python");
    let spec = "[function]\nname = 'f'\nparams = [{ name = 'x', type = 'list<int>' }]\n\
        returns = 'list<double>'\n[checker]\ntolerance = 1e-6\n\
        [[case]]\ntemplate = '[{{ numbers(500, 1, 99) }}]'";
    let desk = frozen(spec, "def f(x): return [n / 7 for n in x]");
    assert_verdict(&judged(&desk, "def f(x): return [n / 7 + 1e-9 for n in x]"), "pass", &[]);
}

#[test]
fn stress_draws_from_the_generators_template_and_the_visible_cases() {
    needs!("python");
    let desk = Desk::new();
    let spec = "[generator]\ntemplate = 'small {{ number(1, 99) }}'\n\
        [[case]]\ntemplate = 'secret'\nhidden = true\n[[case]]\ntemplate = 'the largest one'";
    desk.exercise("it", spec).write("reference/it/solution.py", "print(input().isdigit())");
    let stress = ["stress", "it", "--seed", "1", "--runs", "6"];
    desk.write("solution.py", "print('secret' in input())").run(&stress).expect(0, &[]);
    for word in ["small", "the largest"] {
        desk.write("solution.py", format!("print('{word}' in input())"));
        desk.run(&stress).expect(1, &[&format!("--input '{word}")]);
    }
}

#[test]
fn a_faulty_template_is_named_with_its_line() {
    needs!("python");
    let desk = Desk::new();
    desk.write("solution.py", "print(1)").write("reference/it/solution.py", "print(1)");
    desk.exercise("it", "[[case]]\ntemplate = '''\n1\n{{ number(1, }}\n'''");
    desk.run(&["test", "it"]).expect(2, &["not valid Jinja", "exercise.toml:7"]);
    desk.exercise("it", "[[case]]\nname = 'big'\ntemplate = '{{ numbres(1, 2, 3) }}'");
    desk.run(&["test", "it"]).expect(2, &["cannot make case big", "numbres"]);
}

#[test]
fn a_template_past_a_limit_is_refused_and_the_harness_survives() {
    needs!("python");
    let desk = Desk::new();
    desk.write("solution.py", "print(1)").write("reference/it/solution.py", "print(1)");
    let looped = |start: &str, rounds: u32, next: &str| {
        format!(
            "{{% set n = namespace(v={start}) %}}{{% for i in range({rounds}) %}}{{% set n.v = {next} %}}{{% endfor %}}{{{{ n.v }}}}"
        )
    };
    for (template, words) in [
        (format!("{{{{ {}1 }}}}", "1 + ".repeat(200_000)), "nests too deeply"),
        (looped("[]", 100_000, "[n.v]"), "nests too deeply"),
        // Without the limit, this would stop by itself at 2 GiB.
        (looped("'ab'", 30, "n.v ~ n.v"), "of memory"),
        (looped("0", 9, "steps(5000000, 0, 0) | length"), "items in all"),
    ] {
        desk.exercise("it", &format!("[[case]]\ntemplate = \"{template}\""));
        desk.run(&["test", "it"]).expect(2, &["cannot make case", words]);
    }
    desk.exercise("it", &format!("[[case]]\ntemplate = '{{{{ {}1 }}}}'", "0+".repeat(1000)));
    desk.run(&["test", "it"]).expect(0, &[]);
}
