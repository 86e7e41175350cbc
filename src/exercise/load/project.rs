//! Turns a spec that has a `[project]` table into a `Course`.

use std::ops::Range;

use anyhow::{Result, ensure};
use harness_base::junk;
use harness_base::path::SlashPath;
use toml::Spanned;

use super::cases::points;
use crate::exercise::command_line::{is_tool_name, seconds};
use crate::exercise::project::{
    BUILD_SECONDS, HandIn, Project, ProjectTable, Report, TestCommand, Tree, is_library,
};
use crate::exercise::spec::{self, Problem, Spec};
use crate::exercise::{
    Case, CommandLine, Course, Folder, Frozen, Origin, OwnCommands, SPEC, Trial,
};

/// Students' code can read `support`, so these parts of an exercise's folder cannot be in it.
const NOT_SUPPORT: [&str; 5] = [SPEC, Frozen::FILE, "approaches.md", "reference", "starter"];

type KeyUse = (&'static str, Option<Range<usize>>);

pub fn load(
    folder: &Folder,
    spec: &Spec,
    table: &Spanned<ProjectTable>,
) -> Result<Course, Problem> {
    refuse_keys_of_languages(spec)?;
    let patterns = spec.hand_in.iter().map(pattern).collect::<Result<Vec<_>, _>>()?;
    if patterns.is_empty() {
        let advice = "say which files are the student's, as in hand_in = [\"src/*.c\"] or [\"**\"]";
        return Err(Problem::at(table, advice));
    }
    let (mut course, mut supplied) = (Course::default(), Vec::new());
    for name in &spec.hidden_support {
        let (path, files) = support(folder, name, &patterns).map_err(|e| Problem::at(name, e))?;
        course.hidden.assets.extend(files);
        supplied.push(path);
    }
    for name in &spec.support {
        let (path, mut files) =
            support(folder, name, &patterns).map_err(|error| Problem::at(name, error))?;
        files.retain(|path, _| !course.hidden.assets.contains_key(path));
        if files.is_empty() {
            let why =
                "this is named both in `hidden_support` and for students; name it in one place";
            return Err(Problem::at(name, why));
        }
        course.assets.extend(files);
        supplied.push(path);
    }
    course.paths = course.assets.keys().cloned().collect();
    course.hidden.paths = course.hidden.assets.keys().cloned().collect();

    let starter = folder.tree("starter").map_err(|error| Problem::at(table, error))?;
    let course_files = course.paths.iter().chain(&course.hidden.paths);
    let course_files = course_files.filter(|path| !is_library(path)).cloned().collect();
    let starter_files = starter.keys().cloned().collect();
    let table = table.get_ref();
    let commands = all_commands(spec, table);
    let tests =
        spec.tests.iter().map(|table| test_command(table, &course)).collect::<Result<_, _>>()?;
    course.project = Some(Project {
        hand_in: HandIn::new(patterns, supplied, course_files, starter_files, &commands),
        starter,
        tools: names(&table.tools, "a program's name with no folder, such as \"make\"")?,
        packages: names(&table.packages, "a package's name, such as \"libgmp-dev\"")?,
        ready: CommandLine::of_key(table.ready.as_ref())?,
        build: CommandLine::of_key(table.build.as_ref())?,
        build_seconds: seconds(table.build_seconds.as_ref())?.unwrap_or(BUILD_SECONDS),
        run: CommandLine::of_key(table.run.as_ref())?,
        shares_folder: table.shared_folder,
        tests,
    });
    Ok(course)
}

fn first_used(keys: impl IntoIterator<Item = KeyUse>) -> Option<(&'static str, Range<usize>)> {
    keys.into_iter().find_map(|(key, span)| Some((key, span?)))
}

/// Fails if the spec has a key that needs the harness to build the code itself.
fn refuse_keys_of_languages(spec: &Spec) -> Result<(), Problem> {
    let when = |is_used: bool| if is_used { Some(0..0) } else { None };
    let on_source = spec.rule.iter().find(|rule| rule.get_ref().command.is_none());
    let keys = [
        ("`languages`", spec.languages.first().map(Spanned::span)),
        ("`driver`", spec.driver.as_ref().map(Spanned::span)),
        ("`compiler`", spec.compiler.as_ref().map(Spanned::span)),
        ("[function]", spec.function.as_ref().map(Spanned::span)),
        ("[class]", spec.class.as_ref().map(Spanned::span)),
        ("[student_tests]", spec.student_tests.as_ref().map(Spanned::span)),
        ("[flags]", spec.flags.keys().next().map(Spanned::span)),
        ("a rule without `command`", on_source.map(Spanned::span)),
        ("`check_memory`", when(spec.check_memory)),
        ("`check_bounds`", when(spec.check_bounds.is_some())),
        ("`require_file_name`", when(spec.require_file_name)),
    ];
    match first_used(keys) {
        Some((key, span)) => Err(Problem::new(
            span,
            format!("{key} cannot be used in a project, which its own commands build; remove it"),
        )),
        None => Ok(()),
    }
}

/// Fails if a spec that has no `[project]` has a key that only a project can have.
pub fn refuse_keys_of_projects(spec: &Spec) -> Result<(), Problem> {
    let of_cases = spec.case.iter().map(Spanned::get_ref).flat_map(|case| {
        [
            ("run", case.run.as_ref().map(Spanned::span)),
            ("build", case.build.as_ref().map(Spanned::span)),
            ("seconds", case.seconds.as_ref().map(Spanned::span)),
        ]
    });
    let of_tests = spec.tests.iter().map(Spanned::get_ref).flat_map(|tests| {
        [
            ("command", tests.command.as_ref().map(Spanned::span)),
            ("report", tests.report.as_ref().map(Spanned::span)),
            ("name", tests.name.as_ref().map(Spanned::span)),
            ("build", tests.build.as_ref().map(Spanned::span)),
            ("seconds", tests.seconds.as_ref().map(Spanned::span)),
            ("total_points", tests.total_points.as_ref().map(Spanned::span)),
        ]
    });
    let pattern = spec.hand_in.iter().find(|name| name.get_ref().contains('*'));
    let of_hand_in = [("*", pattern.map(Spanned::span))];
    match first_used(of_cases.chain(of_tests).chain(of_hand_in)) {
        Some((key, span)) => Err(Problem::new(
            span,
            format!("`{key}` is only for a project; add a [project] table, which may be empty"),
        )),
        None => Ok(()),
    }
}

/// Returns a pattern for files in the project's folder, in its plainest spelling.
fn inner_pattern(written: &Spanned<String>) -> Result<String, Problem> {
    let text = written.get_ref();
    let has_odd_part = text.contains(['\\', ':', '\0']) || text.contains("..");
    let plain = if has_odd_part { None } else { SlashPath::new(text).normalised() };
    let Some(plain) = plain else {
        let why = "this must be a path inside the project's folder, with / between its parts";
        return Err(Problem::at(written, why));
    };
    if plain.starts_with('!') {
        return Err(Problem::at(written, "a pattern cannot start with `!`; list what it takes"));
    }
    fast_glob::validate(&plain)
        .map_err(|error| Problem::at(written, format!("this is not a pattern: {error}")))?;
    Ok(plain)
}

fn pattern(written: &Spanned<String>) -> Result<String, Problem> {
    let plain = inner_pattern(written)?;
    let is_refused = |part: &&str| junk::is_by_name(part) && !HandIn::is_dot_name(part);
    match plain.split('/').find(is_refused) {
        Some(part) => Err(Problem::at(
            written,
            format!(
                "`{part}` is taken for a tool's own, and is never handed in; put the course's copy in `support`"
            ),
        )),
        None => Ok(plain),
    }
}

/// Returns the path that an entry of `support` names, and its files. A file that `hand_in` gives in
/// full is left out of a folder.
fn support(folder: &Folder, name: &Spanned<String>, hand_in: &[String]) -> Result<(String, Tree)> {
    let Some(path) = SlashPath::new(name.get_ref()).normalised() else {
        anyhow::bail!("this must name something inside the exercise's folder; move it there");
    };
    let top = SlashPath::new(&path).split_first().0;
    ensure!(
        !NOT_SUPPORT.contains(&top),
        "`{top}` has another job in an exercise's folder; give the course's files another name"
    );
    ensure!(!hand_in.contains(&path), "`hand_in` names this too; remove it from one of the lists");
    let inner = folder.tree(&path)?.into_iter();
    let mut files: Tree = inner.map(|(name, data)| (format!("{path}/{name}"), data)).collect();
    if files.is_empty() {
        ensure!(!folder.path(&path).is_dir(), "this folder is empty; put a file in it");
        files.insert(path.clone(), folder.data(&path)?);
    }
    files.retain(|path, _| !hand_in.contains(path));
    ensure!(!files.is_empty(), "`hand_in` names every file in this folder; remove it here");
    Ok((path, files))
}

fn names(written: &[Spanned<String>], wanted: &str) -> Result<Vec<String>, Problem> {
    match written.iter().find(|name| !is_tool_name(name.get_ref())) {
        Some(name) => Err(Problem::at(name, format!("this must be {wanted}"))),
        None => Ok(written.iter().map(|name| name.get_ref().clone()).collect()),
    }
}

/// Joins the text of every command and tool in the spec.
fn all_commands(spec: &Spec, table: &ProjectTable) -> String {
    let cases = spec.case.iter().flat_map(|case| [&case.get_ref().build, &case.get_ref().run]);
    let tests = spec.tests.iter().flat_map(|it| [&it.get_ref().build, &it.get_ref().command]);
    let rules = spec.rule.iter().map(|rule| &rule.get_ref().command);
    let commands = [&table.build, &table.run].into_iter().chain(cases).chain(tests).chain(rules);
    let commands = commands.flatten().map(|command| command.get_ref().to_string());
    let tools = table.tools.iter().map(|tool| tool.get_ref().clone());
    commands.chain(tools).collect::<Vec<_>>().join("\n")
}

fn test_command(table: &Spanned<spec::Tests>, course: &Course) -> Result<TestCommand, Problem> {
    let tests = table.get_ref();
    let Some(command) = CommandLine::of_key(tests.command.as_ref())? else {
        let why = "a project's tests are run by a command; add one, as in command = \"make test\"";
        return Err(Problem::at(table, why));
    };
    if tests.file.is_some() || tests.framework.is_some() || tests.isolate || tests.run_disabled {
        let why = "`file`, `framework`, `isolate` and `run_disabled` are not for a command; remove them, and put the tests in `support`";
        return Err(Problem::at(table, why));
    }
    let report = match &tests.report {
        None => Report::Status,
        Some(report) if report.get_ref().eq_ignore_ascii_case("tap") => Report::Tap,
        Some(report) => Report::Junit(report_pattern(report, course)?),
    };
    if report == Report::Status && !tests.test.is_empty() {
        let why = "without `report`, the command is a single case; remove `test`, or add `report`";
        return Err(Problem::at(table, why));
    }
    if tests.points.is_some() && tests.total_points.is_some() {
        return Err(Problem::at(table, "give `points` or `total_points`, not both"));
    }
    Ok(TestCommand {
        name: tests.name.as_ref().map(|name| name.get_ref().clone()),
        command,
        build: CommandLine::of_key(tests.build.as_ref())?,
        seconds: seconds(tests.seconds.as_ref())?,
        report,
        points: points(table, tests.points)?,
        total_points: points(table, tests.total_points.as_ref().map(|it| *it.get_ref()))?,
        hidden: tests.hidden,
        settings: super::test_files::settings(tests)?,
        listing: None,
    })
}

/// Returns the pattern for a report's files. All that it matches is deleted before the command
/// runs, so it must not match a file of the course's.
fn report_pattern(written: &Spanned<String>, course: &Course) -> Result<String, Problem> {
    let pattern = inner_pattern(written)?;
    let mut paths = course.paths.iter().chain(&course.hidden.paths).filter(|it| !is_library(it));
    match paths.find(|path| fast_glob::glob_match(&pattern, path)) {
        Some(path) => Err(Problem::at(
            written,
            format!(
                "this matches the course's {path}; match only what the command writes, or delete that file if it is an old report"
            ),
        )),
        None => Ok(pattern),
    }
}

/// Returns the commands that a `[[case]]` has of its own, and checks that the case can be run.
pub fn own_commands(spec: &Spec, table: &Spanned<spec::Case>) -> Result<OwnCommands, Problem> {
    let (Some(project), case) = (&spec.project, table.get_ref()) else {
        return Ok(OwnCommands::default());
    };
    let Some(run) = case.run.as_ref().or(project.get_ref().run.as_ref()) else {
        let why = "nothing says what this case starts; add `run` to it, or to [project]";
        return Err(Problem::at(table, why));
    };
    if let (CommandLine::Shell(line), Some(argv)) = (run.get_ref(), &case.argv)
        && !line.contains('$')
    {
        let why = "`run` is a line for the shell that ignores `argv`; end it with \"$@\", or write it as a list";
        return Err(Problem::at(argv, why));
    }
    Ok(OwnCommands {
        run: CommandLine::of_key(case.run.as_ref())?,
        build: CommandLine::of_key(case.build.as_ref())?,
        seconds: seconds(case.seconds.as_ref())?,
    })
}

/// Makes the checks that need a project's cases.
pub fn check_cases(spec: &Spec, course: &Course, cases: &[Case]) -> Result<(), Problem> {
    let (Some(table), Some(project)) = (&spec.project, &course.project) else { return Ok(()) };
    let has_hidden = cases.iter().any(|case| case.hidden)
        || project.tests.iter().any(TestCommand::holds_hidden_test);
    if let (Some(first), false) = (spec.hidden_support.first(), has_hidden) {
        let why =
            "no case is hidden, so nothing would get these files; hide a case, or use `support`";
        return Err(Problem::at(first, why));
    }
    if !project.shares_folder {
        return Ok(());
    }
    if has_hidden {
        let why = "with `shared_folder`, a hidden case could leave its input for a visible one to show; remove one or the other";
        return Err(Problem::at(table, why));
    }
    let is_written = |case: &Case| match &case.origin {
        Origin::Given(input) => Trial::answered(case, input, |_| None).is_some(),
        Origin::Generated { .. } | Origin::Templated { .. } => false,
    };
    match cases.iter().find(|case| !is_written(case)) {
        Some(case) => Err(Problem::at(
            table,
            format!(
                "with `shared_folder`, the spec must give each input and answer; add `expect` to `{}`",
                case.name
            ),
        )),
        None => Ok(()),
    }
}
