//! Reads an autograder's Python files, without running them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use harness_base::path::SlashPath;
use harness_languages::Language;
use harness_languages::syntax::{Parsed, children, descendants, field, text_of};
use tree_sitter::Node;

use crate::author::import::draft::Notes;
use crate::author::import::files::Files;

/// The modules that tests often import, and that are no student's.
const KNOWN_MODULES: &str = "__future__ abc argparse ast bisect builtins collections contextlib copy csv \
    dataclasses datetime decimal difflib dis doctest enum filecmp fractions functools gc glob \
    gradescope_utils hashlib heapq importlib inspect io itertools json logging math matplotlib mock \
    multiprocessing numpy operator os pandas pathlib pickle platform pprint pytest queue random re runpy \
    scipy shlex shutil signal sklearn sqlite3 statistics string struct subprocess sys tempfile textwrap \
    threading time timeit timeout_decorator tokenize traceback types typing unittest warnings yaml";
/// The decorators that leave a test's score to its weight and its result.
const PLAIN_DECORATORS: &[&str] =
    &["weight", "number", "tags", "visibility", "hide_errors", "timeout", "patch"];

/// What the file that starts the JSONTestRunner says.
pub struct Runner {
    /// The folder in which unittest looks for tests.
    pub test_folder: String,
    pub test_files: Vec<String>,
    /// Whether tests are hidden unless they say otherwise.
    pub hides_tests: bool,
}

impl Runner {
    pub fn read(files: &Files, path: &str, notes: &mut Notes) -> Result<Self> {
        let source = files.text(path).unwrap_or_default();
        let parsed =
            parse(&source).with_context(|| format!("{path} is not valid Python; mend it"))?;
        let mut runner =
            Self { test_folder: String::new(), test_files: Vec::new(), hides_tests: false };
        for call in parsed.nodes().filter_map(|node| Call::of(node, &source)) {
            match call.name {
                "discover" => runner.add_discovered(&call, files).with_context(|| {
                    format!("{path} works out where its tests are; give `discover` plain strings")
                })?,
                "loadTestsFromModule" | "loadTestsFromTestCase" | "makeSuite" => {
                    let modules = imports(&parsed)
                        .into_iter()
                        .map(|module| format!("{}.py", module.replace('.', "/")));
                    let has_tests = |path: &String| {
                        files.text(path).is_some_and(|text| text.contains("TestCase"))
                    };
                    runner.test_files.extend(modules.filter(has_tests));
                }
                "JSONTestRunner" => {
                    runner.hides_tests =
                        call.string(5, "visibility").is_some_and(|word| word != "visible");
                    for key in ["post_processor", "failfast"]
                        .into_iter()
                        .filter(|key| call.keywords.contains_key(key))
                    {
                        notes.left_out.push(format!(
                            "`{key}` in {path} may change the score, and is ignored"
                        ));
                    }
                }
                _ => {}
            }
        }
        runner.test_files.sort();
        runner.test_files.dedup();
        ensure!(
            !runner.test_files.is_empty(),
            "{path} finds no file of tests, or makes its tests as it runs; only tests that unittest discovers or loads from a file can be imported"
        );
        if runner.hides_tests {
            notes.to_check.push(format!("{path} hides the results, so every test is hidden"));
        }
        Ok(runner)
    }

    /// Adds the files that `discover` finds. Returns `None` if its folder is not a plain string.
    fn add_discovered(&mut self, call: &Call, files: &Files) -> Option<()> {
        let folder = call.string(0, "start_dir")?.replace("/autograder/source", ".");
        self.test_folder = SlashPath::new(&folder).normalised().unwrap_or_default();
        let pattern = call.string(1, "pattern").unwrap_or("test*.py");
        let start = if self.test_folder.is_empty() {
            String::new()
        } else {
            format!("{}/", self.test_folder)
        };
        for path in files.paths().filter(|path| path.starts_with(&start) && path.ends_with(".py")) {
            // Below its start, unittest enters only packages.
            let mut folders = path.match_indices('/').filter(|(end, _)| *end >= start.len());
            let is_reached =
                folders.all(|(end, _)| files.has(&format!("{}/__init__.py", &path[..end])));
            let has_tests = files.text(path).is_some_and(|text| text.contains("class "));
            if is_reached
                && has_tests
                && fast_glob::glob_match(pattern, SlashPath::new(path).file_name())
            {
                self.test_files.push(path.to_owned());
            }
        }
        Some(())
    }
}

pub struct Test {
    /// The class's name and the method's, with a dot between them.
    pub name: String,
    pub weight: f64,
    pub is_hidden: bool,
}

/// Returns the tests of a file whose scores can be told from its text, and lists the others.
pub fn tests(path: &str, source: &str, notes: &mut Notes) -> Vec<Test> {
    let parsed = parse(source);
    let Some(parsed) = parsed.filter(|_| !uses_gradescope_folders(source)) else {
        notes.left_out.push(format!(
            "{path} is not valid Python, or names a path in /autograder, which does not exist here"
        ));
        return Vec::new();
    };
    let mut tests = BTreeMap::new();
    for class in parsed.nodes().filter(|node| node.kind() == "class_definition") {
        let class_name = field(class, "name", source).unwrap_or_default();
        let bases = field(class, "superclasses", source).unwrap_or_default();
        let is_plain = bases.ends_with("TestCase)")
            && !bases.contains(',')
            && class.parent() == Some(parsed.root());
        if !is_plain {
            if !bases.is_empty() || text_of(class, source).contains("def test") {
                notes.left_out.push(format!("the class {class_name} in {path} is not a plain TestCase, so its tests are not known"));
            }
            continue;
        }
        for member in class.child_by_field_name("body").map(children).unwrap_or_default() {
            let function = member.child_by_field_name("definition").unwrap_or(member);
            let Some(method) =
                field(function, "name", source).filter(|name| name.starts_with("test"))
            else {
                continue;
            };
            let name = format!("{class_name}.{method}");
            match test(name.clone(), member, source) {
                Ok(test) => _ = tests.insert(name, test),
                Err(why) => notes.left_out.push(format!("the test {name} in {path}: {why}")),
            }
        }
    }
    tests.into_values().collect()
}

fn test(name: String, member: Node, source: &str) -> Result<Test, String> {
    let mut calls = descendants(member).filter_map(|node| Call::of(node, source));
    if let Some(call) =
        calls.find(|call| ["check_submitted_files", "skipTest"].contains(&call.name))
    {
        return Err(format!("it calls {}, which needs Gradescope's own runner", call.name));
    }
    let mut test = Test { name, weight: 0.0, is_hidden: false };
    for decorator in children(member).into_iter().filter(|node| node.kind() == "decorator") {
        let unknown = || format!("its score depends on `{}`", text_of(decorator, source));
        let call = decorator.named_child(0).and_then(|node| Call::of(node, source));
        let call = call.filter(|call| PLAIN_DECORATORS.contains(&call.name)).ok_or_else(unknown)?;
        match call.name {
            "weight" => {
                let weight = call.positional.first().and_then(|text| text.parse().ok());
                test.weight =
                    weight.filter(|weight| (0.0..=1e6).contains(weight)).ok_or_else(unknown)?;
            }
            "visibility" => test.is_hidden |= call.string(0, "val") != Some("visible"),
            "hide_errors" => test.is_hidden = true,
            _ => {}
        }
    }
    Ok(test)
}

pub fn uses_gradescope_folders(source: &str) -> bool {
    source.lines().any(|line| line.split('#').next().unwrap_or(line).contains("/autograder"))
}

/// Returns the files that the source gives to `check_submitted_files`.
pub fn required_files(source: &str) -> Vec<String> {
    let Some(parsed) = parse(source) else { return Vec::new() };
    let is_check = |node: &Node| {
        Call::of(*node, source).is_some_and(|call| call.name == "check_submitted_files")
    };
    let lists = parsed
        .nodes()
        .filter(is_check)
        .filter_map(|call| call.child_by_field_name("arguments")?.named_child(0));
    let names = lists.flat_map(children).filter_map(|item| unquoted(text_of(item, source)));
    names.filter_map(|name| SlashPath::new(name).normalised()).collect()
}

/// Returns the top-level modules that the source imports, apart from well-known ones.
pub fn unknown_imports(source: &str) -> Vec<String> {
    let modules = parse(source).map(|parsed| imports(&parsed)).unwrap_or_default();
    let tops = modules.iter().filter_map(|module| module.split('.').next());
    let is_known =
        |top: &str| top.is_empty() || KNOWN_MODULES.split_whitespace().any(|known| known == top);
    tops.filter(|top| !is_known(top)).map(str::to_owned).collect()
}

/// Returns each name that may be an imported module's. `from a import b` gives `a` and `a.b`.
fn imports(parsed: &Parsed) -> Vec<String> {
    let mut modules = Vec::new();
    for statement in parsed
        .nodes()
        .filter(|node| matches!(node.kind(), "import_statement" | "import_from_statement"))
    {
        let package = field(statement, "module_name", parsed.text);
        modules.extend(package.map(str::to_owned));
        for name in statement.children_by_field_name("name", &mut statement.walk()) {
            let name = field(name, "name", parsed.text).unwrap_or(text_of(name, parsed.text));
            modules.push(package.map_or(name.to_owned(), |package| format!("{package}.{name}")));
        }
    }
    modules
}

fn parse(source: &str) -> Option<Parsed<'_>> {
    Language::by_id("python").ok()?.grammar.parse(source).filter(|parsed| !parsed.has_error())
}

/// A call, with each argument as it is written.
struct Call<'a> {
    /// The function's name, without its module or object.
    name: &'a str,
    positional: Vec<&'a str>,
    keywords: BTreeMap<&'a str, &'a str>,
}

impl<'a> Call<'a> {
    fn of(node: Node, source: &'a str) -> Option<Self> {
        let name = field(node, "function", source)?.rsplit('.').next()?;
        let mut call = Self { name, positional: Vec::new(), keywords: BTreeMap::new() };
        let arguments = node.child_by_field_name("arguments")?;
        for argument in arguments.named_children(&mut arguments.walk()) {
            match argument.kind() {
                "comment" => {}
                "keyword_argument" => {
                    _ = call
                        .keywords
                        .insert(field(argument, "name", source)?, field(argument, "value", source)?)
                }
                _ => call.positional.push(text_of(argument, source)),
            }
        }
        Some(call)
    }

    /// Returns an argument that is a plain string, by its position or its keyword.
    fn string(&self, position: usize, keyword: &str) -> Option<&'a str> {
        unquoted(self.positional.get(position).or(self.keywords.get(keyword))?)
    }
}

fn unquoted(literal: &str) -> Option<&str> {
    let inner = literal.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
    if inner.contains(['"', '\'', '\\']) { None } else { Some(inner) }
}
