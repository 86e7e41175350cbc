//! Tests `stress` on nodes, maps, classes and large inputs.

use crate::support::{Desk, assert_verdict, needs};

fn desk(spec: &str, reference: &str, solution: &str) -> Desk {
    let desk = Desk::new();
    desk.exercise("it", spec).write("reference/it/solution.py", reference);
    desk.write("solution.py", solution);
    desk
}

fn function(param: &str, args: &str) -> String {
    format!(
        "[function]\nname = 'f'\nparams = [{{ name = 'x', {param} }}]\nreturns = 'int'\n[[case]]\nargs = [{args}]"
    )
}

const STRESS: [&str; 6] = ["stress", "it", "--seed", "1", "--runs", "20"];

#[test]
fn a_tree_and_a_map_shrink_to_the_least_that_fails() {
    needs!("python");
    let size = "def f(x): return 1 + f(x.left) + f(x.right) if x else 0";
    let longest = "def f(x): return 1 + max(f(x.left), f(x.right)) if x else 0";
    desk(&function("type = 'TreeNode'", "[]"), size, longest)
        .run(&STRESS)
        .expect(1, &["--input '[0, 0, 0]'"]);
    let map = function("type = 'map<int, optional<int>>'", "{}");
    let nulls = "def f(x): return sum(v is None for v in x.values())";
    desk(&map, nulls, "def f(x): return 0").run(&STRESS).expect(1, &[r#"--input '{"0": null}'"#]);
}

#[test]
fn calls_shrink_and_leave_out_those_that_the_reference_refuses() {
    needs!("python");
    let spec = "[class]\nname = 'Stack'\n[[class.method]]\nname = 'push'\nparams = [{ name = 'n', type = 'int' }]\n\
        [[class.method]]\nname = 'pop'\nreturns = 'int'\n[[case]]\ncalls = 'Stack()'";
    let stack = "class Stack:\n def __init__(s): s.a = []\n def push(s, n): s.a.append(n)\n def pop(s): return s.a.pop()";
    let desk = desk(spec, stack, stack);
    desk.run(&STRESS).expect(0, &["calls; n =", "They all passed"]);
    let ran = desk.write("solution.py", stack.replace("a.pop()", "a.pop(0)")).run(&STRESS);
    let input =
        ran.expect(1, &[]).stdout.split_once("--input '").unwrap().1.trim_end_matches(['\'', '\n']);
    let names: Vec<_> = input.lines().map(|call| call.split_once('(').unwrap().0).collect();
    assert_eq!(names, ["Stack", "push", "push", "pop"]);
    assert_verdict(&desk.test(&["it", "--input", input]), "wrong-answer", &[]);
}

#[test]
fn inputs_grow_to_the_bounds() {
    needs!("python");
    let spec = function("type = 'string', alphabet = 'a', max_len = 2100", "''");
    desk(&spec, "def f(x): return 0", "def f(x): return len(x) // 2100")
        .run(&["stress", "it", "--seed", "1", "--runs", "4"])
        .expect(1, &["to 2100.", "Repeat it: harness stress it --seed 1 --runs 4"]);
}

#[test]
fn a_generator_is_given_the_cases_arguments_but_never_their_seeds() {
    needs!("python");
    let spec = "[generator]\nprogram = 'make.py'\n[[case]]\ngenerate = ['large']\ncount = 2\nhidden = true";
    let desk = desk(spec, "print('ok')", "print('no' if 'large' in input() else 'ok')");
    desk.write("exercises/it/make.py", "import sys\nprint(*sys.argv[1:])");
    desk.run(&["stress", "it", "--seed", "1", "--runs", "4"])
        .expect(1, &["2 to 8 bytes", "--input '3 large'"]);
}
