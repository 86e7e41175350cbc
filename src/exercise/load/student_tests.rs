//! Loads a spec's `[student_tests]`, with the reference and the mistakes that they are run on.

use harness_base::notebook;
use harness_base::path::SlashPath;
use harness_base::source::SourceFile;
use harness_languages::{Framework, Language};
use toml::Spanned;

use crate::exercise::spec::{Problem, Spec};
use crate::exercise::student_tests::StudentTestsTable;
use crate::exercise::{
    Case, Exercise, Expect, Input, Origin, Rule, Solution, StudentTests, TestGoal, is_named,
};

/// A known mistake that declares one of these verdicts behaves as the reference does, or not at
/// all, so no test could catch it.
const UNCATCHABLE: [&str; 2] = ["broken-rule", "compile-error"];

pub fn add(exercise: &mut Exercise, spec: &Spec) -> Result<(), Problem> {
    let Some(table) = &spec.student_tests else { return Ok(()) };
    let mut tests = described(exercise, spec, table)?;
    exercise.languages = vec![tests.language];
    tests.code_paths = code_paths(exercise, spec, &tests);
    if tests.is_alone {
        exercise.course.hand_in.clone_from(&tests.code_paths);
    }
    // The solutions are read as code, even if students hand in only tests. The course's own tests
    // lie among them, and must already be known as no solution.
    exercise.course.student_tests = Some(StudentTests { is_alone: false, ..tests.clone() });
    let at_table = |error: anyhow::Error| Problem::at(table, format!("{error:#}"));
    let as_tested = |solutions| as_tested(exercise, &tests, solutions);
    let references = as_tested(exercise.references().map_err(at_table)?);
    let mistakes = as_tested(exercise.wrong_solutions().map_err(at_table)?);
    tests.model = model(exercise, &tests.path).map_err(at_table)?;
    tests.references = references;
    if !tests.on_own_code {
        tests.mistakes = to_catch(mistakes, table.get_ref())?;
    }
    for case in cases(exercise, &tests, table)? {
        if exercise.cases.iter().any(|other| other.name == case.name) {
            let why = format!("two cases would be named `{}`; rename one", case.name);
            return Err(Problem::at(table, why));
        }
        exercise.cases.push(case);
    }
    if tests.is_alone {
        exercise.course.hand_in.push(tests.path.clone());
        exercise.file = stem(&tests.path).to_owned();
    }
    exercise.course.student_tests = Some(tests);
    Ok(())
}

/// Checks the table, and returns what it says. The course's code is not yet filled in.
fn described(
    exercise: &Exercise,
    spec: &Spec,
    table: &Spanned<StudentTestsTable>,
) -> Result<StudentTests, Problem> {
    let StudentTestsTable { file, framework, on_own_code, .. } = table.get_ref();
    let refused = |why: &str| Err(Problem::at(file, why));
    let is_alone = spec.case.is_empty() && spec.tests.is_empty();
    let Some(path) = SlashPath::new(file.get_ref()).normalised() else {
        return refused("this must be a file's name, such as \"test_stack.py\"");
    };
    let language = match Language::of_file(&path) {
        None if *framework == Some(Framework::Doctest) && !is_alone => {
            Framework::Doctest.language()
        }
        Some(language) if Framework::recognised_in(language).next().is_some() => language,
        _ => return refused("students' tests are a file that ends in .py, .java or .cpp"),
    };
    if notebook::is_notebook(&path) {
        return refused("tests cannot be run from a notebook; ask for a .py file");
    }
    if framework.is_some_and(|framework| framework.language() != language) {
        return refused(
            "the framework cannot run this kind of file; check its name, and `framework`",
        );
    }
    let Some(&language) = exercise.languages.iter().find(|accepted| **accepted == language) else {
        return refused(
            "the exercise does not accept this file's language; check `languages` and `hand_in`",
        );
    };
    if exercise.course.owns(&path) {
        return refused("the course has a file of this name; ask students for another");
    }
    if let Some(listed) = spec.hand_in.iter().find(|name| is_named(name.get_ref(), &path)) {
        let why = "`hand_in` names the code under test; remove the students' tests from it";
        return Err(Problem::at(listed, why));
    }
    if let Some(rule) = spec.rule.first().filter(|_| is_alone) {
        let why =
            "rules judge a student's code, and here only tests are handed in; remove this rule";
        return Err(Problem::at(rule, why));
    }
    Ok(StudentTests {
        path,
        language,
        framework: *framework,
        is_alone,
        on_own_code: *on_own_code,
        code_paths: Vec::new(),
        references: Vec::new(),
        mistakes: Vec::new(),
        model: None,
    })
}

/// Returns the files under test. If the spec names none and has no cases, they are the reference's.
fn code_paths(exercise: &Exercise, spec: &Spec, tests: &StudentTests) -> Vec<String> {
    let (course, language) = (&exercise.course, tests.language);
    let mut paths: Vec<_> =
        course.hand_in.iter().filter(|it| language.takes(it)).cloned().collect();
    if paths.is_empty() && tests.is_alone && spec.file.is_none() {
        let names = exercise.reference_folder().map(|it| it.files("")).unwrap_or_default();
        let is_code = |name: &&String| {
            language.takes(name) && !is_named(name, &tests.path) && !course.owns(name)
        };
        paths.extend(names.iter().filter(is_code).map(|name| notebook::script_name(name)));
    }
    if paths.is_empty() {
        paths.push(language.file_name(&exercise.file));
    }
    paths.sort_by_key(|path| Language::of_file(path).is_none());
    paths
}

/// Keeps the solutions that the tests can use, with each under the name that the tests import.
fn as_tested(
    exercise: &Exercise,
    tests: &StudentTests,
    mut solutions: Vec<Solution>,
) -> Vec<Solution> {
    solutions.retain(|solution| solution.program.language == tests.language);
    for Solution { program, .. } in &mut solutions {
        program.sources.others.retain(|file| !is_named(&file.name, &tests.path));
        if exercise.course.hand_in.is_empty() {
            program.sources.main.name.clone_from(&tests.code_paths[0]);
        }
    }
    solutions
}

fn model(exercise: &Exercise, path: &str) -> anyhow::Result<Option<SourceFile>> {
    let Some(folder) = exercise.reference_folder() else { return Ok(None) };
    let places = [path, SlashPath::new(path).file_name()];
    let Some(place) = places.into_iter().find(|place| folder.has(place)) else { return Ok(None) };
    Ok(Some(SourceFile { name: path.to_owned(), text: folder.read(place)? }))
}

fn to_catch(
    mut mistakes: Vec<Solution>,
    table: &StudentTestsTable,
) -> Result<Vec<Solution>, Problem> {
    for name in &table.leave_out {
        let count = mistakes.len();
        mistakes.retain(|mistake| entry_of(mistake) != name.get_ref());
        if mistakes.len() == count {
            let why = "wrong/ has no such solution; give a name such as \"slow.py\"";
            return Err(Problem::at(name, why));
        }
    }
    mistakes.retain(|mistake| {
        let verdict = mistake.declared("verdict").unwrap_or_default();
        !UNCATCHABLE.contains(&&*verdict.to_lowercase().replace([' ', '_'], "-"))
    });
    Ok(mistakes)
}

/// Returns the case for passing, which is worth nothing by itself, and then one for each mistake.
fn cases(
    exercise: &Exercise,
    tests: &StudentTests,
    table: &Spanned<StudentTestsTable>,
) -> Result<Vec<Case>, Problem> {
    let case = |name: &str, goal| Case {
        expect: Expect::Rule(Rule::Tests(goal)),
        points: 0.0,
        ..Case::new(name, Origin::Given(Input::default()), exercise.checker.clone())
    };
    if tests.on_own_code {
        return Ok(vec![case("passes on your code", TestGoal::PassOnOwnCode)]);
    }
    let mut cases = vec![case("passes on right code", TestGoal::PassOnReference)];
    let points = super::cases::points(table, table.get_ref().points)?.unwrap_or(1.0);
    let hidden = table.get_ref().hidden;
    for (index, mistake) in tests.mistakes.iter().enumerate() {
        let name = if hidden {
            format!("catches mistake {}", index + 1)
        } else {
            format!("catches {}", stem(entry_of(mistake)))
        };
        cases.push(Case { points, hidden, ..case(&name, TestGoal::Catch(index)) });
    }
    Ok(cases)
}

/// Returns the name of a mistake's file or folder in `wrong/`.
fn entry_of(mistake: &Solution) -> &str {
    SlashPath::new(&mistake.name).parts().nth(1).unwrap_or_default()
}

fn stem(path: &str) -> &str {
    let name = SlashPath::new(path).file_name();
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
