//! Tests the starters that `setup` writes from an exercise's signatures.

use std::process::Command;

use crate::support::{Desk, Ran, assert_verdict, for_each_language, needs};

/// Sets up an exercise that has this spec. Returns the starter's name and its text.
fn starter(desk: &Desk, spec: &str, language: &str) -> (String, String) {
    desk.exercise("task", spec);
    let file = desk.setup("task", language);
    let text = desk.read(&file);
    (file, text)
}

fn a_starter_says_what_its_head_does_not_show(language: &str) {
    let spec = "[[function]]\nname = 'greet'\nprints = true\n\
        [[function]]\nname = 'clear'\nparams = [{ name = 'items', type = 'list<int>' }]\n\
        modifies = 'items'\n[[case]]\ncalls = 'clear([1]) -> [0]'\n";
    let (_, text) = starter(&Desk::new(), spec, language);
    for hint in ["Print the answer with ", "Change items in place."] {
        assert_eq!(text.matches(hint).count(), 1, "{text}");
    }
    assert!(!text.contains("To signal an error"), "{text}");
}
for_each_language!(a_starter_says_what_its_head_does_not_show);

fn a_starter_says_how_to_signal_an_error(language: &str) {
    let (_, text) = starter(&Desk::new(), crate::tiny::RAISES, language);
    let verb = match language {
        "python" => "raise",
        "go" | "rust" => "return",
        _ => "throw",
    };
    assert!(text.contains(&format!("To signal an error, {verb} ")), "{text}");
}
for_each_language!(a_starter_says_how_to_signal_an_error: cpp, java, python, go, rust, javascript);

const NODES: &str = "[[function]]\nname = 'rest'\nparams = [{ name = 'head', type = 'ListNode' }]\n\
    returns = 'ListNode'\n[[function]]\nname = 'leftOf'\n\
    params = [{ name = 'root', type = 'TreeNode' }]\nreturns = 'TreeNode'\n\
    [[case]]\ncalls = 'rest([1, 2, 3]) -> [2, 3]'\n[[case]]\ncalls = 'leftOf([5, 2, 9]) -> [2]'\n";

/// Replaces the results of the two functions of `NODES` with the right ones.
fn solve_nodes(starter: &str, language: &str) -> String {
    let (zero, rest, left) = match language {
        "c" => ("return NULL", "return head->next", "return root->left"),
        "cpp" => ("return nullptr", "return head->next", "return root->left"),
        "python" => ("return None", "return head.next", "return root.left"),
        "go" => ("return nil", "return head.Next", "return root.Left"),
        "rust" => ("    None\n", "    head?.next\n", "    root?.borrow().left.clone()\n"),
        _ => ("return null", "return head.next", "return root.left"),
    };
    starter.replacen(zero, rest, 1).replacen(zero, left, 1)
}

fn a_plain_compiler_knows_the_nodes_of_a_starter(language: &str) {
    let desk = Desk::new();
    let (file, text) = starter(&desk, NODES, language);
    let (tool, args, usage): (_, &[&str], _) = match language {
        "c" => ("cc", &["-Wall", "-Wextra", "-Werror", "-c"], ""),
        "cpp" => ("c++", &["-Wall", "-Wextra", "-Werror", "-c"], ""),
        "java" => ("javac", &[], ""),
        "go" => ("go", &["build"], "func main() {}\n"),
        "rust" => ("rustc", &["--edition=2021", "--crate-type=lib", "-Dwarnings"], ""),
        "python" => ("python3", &[], "ListNode(1, ListNode()).next.val, TreeNode().left\n"),
        _ => ("node", &[], "new ListNode(1, new ListNode()).next.val, new TreeNode().left;\n"),
    };
    desk.write(&format!("alone/{file}"), text.clone() + usage);
    let mut compiler = Command::new(tool);
    Ran::of(compiler.args(args).arg(&file).current_dir(desk.path("alone"))).expect(0, &[]);

    assert_verdict(&desk.test(&["task", &file]), "wrong-answer", &[]);
    desk.write(&file, solve_nodes(&text, language));
    assert_verdict(&desk.test(&["task", &file]), "pass", &[]);
}
for_each_language!(a_plain_compiler_knows_the_nodes_of_a_starter);

fn a_starter_leaves_out_a_node_that_the_course_defines(language: &str) {
    let (name, code) = match language {
        "java" => ("ListNode.java", "public class ListNode { int val; ListNode next; }\n"),
        _ => {
            ("nodes.go", "package main\n\ntype ListNode struct {\n\tVal int\n\tNext *ListNode\n}\n")
        }
    };
    let desk = Desk::new();
    desk.write(&format!("exercises/task/{name}"), code);
    let (file, text) = starter(&desk, &format!("support = ['{name}']\n{NODES}"), language);
    desk.write(&file, solve_nodes(&text, language));
    assert_verdict(&desk.test(&["task", &file]), "pass", &[]);
    assert!(!text.contains("class ListNode") && !text.contains("type ListNode"), "{text}");
}
for_each_language!(a_starter_leaves_out_a_node_that_the_course_defines: java, go);

#[test]
fn java_returns_a_list_unless_it_is_given_the_same_kind_of_array() {
    needs!("java");
    let spec = "[[function]]\nname = 'group'\nparams = [{ name = 'words', type = 'list<string>' }]\n\
        returns = 'list<list<string>>'\n[[function]]\nname = 'same'\n\
        params = [{ name = 'values', type = 'list<int>' }]\nreturns = 'list<int>'\n\
        [[case]]\ncalls = 'group([\"a\"]) -> [[\"a\"]]'\n[[case]]\ncalls = 'same([4]) -> [4]'\n";
    let desk = Desk::new();
    let (file, text) = starter(&desk, spec, "java");
    assert!(text.contains("public List<List<String>> group(String[] words)"), "{text}");
    assert!(text.contains("public int[] same(int[] values)"), "{text}");

    let half_done = text.replace("new int[0]", "values");
    let with_lists = half_done.replace("new ArrayList<>()", "List.of(List.of(words))");
    let with_arrays = half_done
        .replace("List<List<String>>", "String[][]")
        .replace("new ArrayList<>()", "new String[][] {words}");
    for solution in [with_lists, with_arrays] {
        desk.write(&file, solution);
        assert_verdict(&desk.test(&["task", &file]), "pass", &[]);
    }
}
