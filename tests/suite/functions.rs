//! Tests the messages about wrong nodes, maps and lists of calls. `conformance` tests the drivers.

use crate::support::{Desk, assert_verdict, needs};

const SPEC: &str = r#"languages = ["python"]
[[function]]
name = "reverse"
params = [{ name = "head", type = "ListNode" }]
returns = "ListNode"
[[function]]
name = "invert"
params = [{ name = "root", type = "TreeNode" }]
returns = "TreeNode"
[[function]]
name = "ring"
params = [{ name = "head", type = "ListNode" }]
returns = "list<ListNode>"
[[function]]
name = "knot"
params = [{ name = "root", type = "TreeNode" }]
returns = "TreeNode"
[[function]]
name = "groups"
returns = "map<string, list<int>>"
[[function]]
name = "compact"
params = [{ name = "nums", type = "list<int>" }]
returns = "int"
modifies = "nums"
"#;

const WRONG: &str = "
def reverse(head): return head and head.next
def invert(root):
    root.left, root.right = root.right, root.left
    return root
def ring(head):
    head.next.next.next = head.next
    return [None, head]
def knot(root):
    root.left.right = root
    return root
def groups(): return {'a': [1], 'b': [2, 3]}
def compact(nums): return 1
";

#[test]
fn nodes_are_drawn_with_the_first_difference_marked() {
    needs!("python");
    let count = |from: u32, to: u32| (from..to).map(|n| n.to_string()).collect::<Vec<_>>();
    let calls = [
        "reverse([1, 2, 3]) -> [3, 2, 1]".to_owned(),
        "reverse([1]) -> [1]".to_owned(),
        format!("reverse([{}]) -> [{}]", count(0, 30).join(","), count(1, 21).join(",")),
        "invert([4, 2, 7, 1, 3, 6, 9]) -> [4, 7, 2, 9, 6, 3, 1]".to_owned(),
        "invert([1, 20, null, 300]) -> [1, null, 20, null, 300]".to_owned(),
        format!("invert([{0}]) -> [{0}]", count(0, 60).join(",")),
        "ring([5, 6, 7]) -> [[], [5, 6, 7]]".to_owned(),
        "knot([1, 2, 3]) -> [1, 2, 3]".to_owned(),
        r#"groups() -> {"a": [1], "b": [2, 4]}"#.to_owned(),
        r#"groups() -> {"a": [1], "aa": [], "b": [2, 3]}"#.to_owned(),
        r#"groups() -> {"a": [1]}"#.to_owned(),
        "compact([0, 5]) -> [1, [5, 0]]".to_owned(),
        "compact([5, 6]) -> [2, [5, 6]]".to_owned(),
    ];
    let cases = calls.map(|call| format!("[[case]]\ncalls = '{call}'\n")).concat();
    let desk = Desk::new();
    let result = desk
        .exercise("nodes", &format!("{SPEC}{cases}"))
        .write("solution.py", WRONG)
        .test(&["nodes"]);
    let shown = result["cases"].as_array().unwrap().iter().map(|case| {
        assert_eq!(case["verdict"], "wrong-answer", "{case:#}");
        format!("{}\n{}\n\n", case["message"].as_str().unwrap(), case["details"].as_str().unwrap())
    });
    insta::assert_snapshot!("nodes", shown.collect::<String>());
}

#[test]
fn input_takes_named_arguments_and_calls() {
    needs!("python");
    let desk = Desk::new();
    let params = "[{ name = 'nums', type = 'list<int>' }, { name = 'target', type = 'int' }]";
    desk.exercise(
        "f",
        &format!(
            "[function]\nname = 'f'\nparams = {params}\nreturns = 'int'\n[[case]]\nargs = [[], 0]"
        ),
    );
    desk.write("reference/f/solution.py", "def f(nums, target): return sum(nums) - target");
    desk.write("solution.py", "def f(nums, target): return 99");
    for input in
        ["nums = [1,2], target = 7", "target=7\nnums=[1, 2]", "f([1, 2], target = 7)", "[1, 2], 7"]
    {
        assert_verdict(
            &desk.test(&["f", "--input", input]),
            "wrong-answer",
            &["expected -4, got 99"],
        );
    }
    for (input, complaint) in [
        ("num = [1], target = 3", "did you mean `nums`?"),
        ("nums = [1]", "takes 2 arguments, not 1"),
        ("nums = [1], nums = [2]", "`target` has no value"),
        ("nums = [1], target = None", "is not JSON"),
    ] {
        desk.run(&["test", "f", "--input", input]).expect(2, &[complaint]);
    }
}

#[test]
fn a_bad_type_tree_or_call_is_refused_with_its_line_and_a_suggestion() {
    let function = |param: &str, more: &str| {
        format!(
            "[function]\nname = 'depth'\nparams = [{{ name = 'root', type = '{param}' }}]\nreturns = 'int'\n{more}"
        )
    };
    let calls = |call: &str| {
        function("TreeNode", &format!("[[case]]\ncalls = '''\ndepth([])\n{call}\n'''"))
    };
    for (spec, line, complaint) in [
        (function("Treenode*", ""), 6, "did you mean `TreeNode`?"),
        (function("int[]", ""), 6, "did you mean `list<T>`?"),
        (function("TreeNode", "modifies = 'rot'"), 4, "did you mean `root`?"),
        (function("string", "modifies = 'root'"), 4, "return the new value"),
        (calls("depth([1, null, 2, null, null, 3])"), 11, "write [1, null, 2, 3]"),
        (calls("dept([1])"), 11, "did you mean `depth`?"),
        (calls("depth([1], 2)"), 11, "takes 1 argument, not 2"),
    ] {
        let place = format!("exercise.toml:{line}");
        Desk::new().exercise("bad", &spec).run(&["show", "bad"]).expect(2, &[&place, complaint]);
    }
}
