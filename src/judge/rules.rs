//! Judges an exercise's rules, once its other cases have run.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashSet;

use anyhow::{Result, anyhow, bail, ensure};
use harness_base::notebook;
use harness_base::source::{SourceFile, Sources};
use harness_languages::{Language, Remark, SourceLine, Warning};

use super::building::Purpose;
use super::oracle::Oracle;
use super::own_code::{first_of_each_line, first_on_each_line, own_files};
use super::sanitizers::Checked;
use crate::exercise::{Exercise, Requirement, Rule, Trial};
use crate::outcome::{CaseFailure, CaseOutcome, Verdict};
use crate::rules::{self, Code, Found, Surroundings};

pub const STILL_THE_STARTER: &str =
    "this is still the starter, and rules count only once there is a solution";

pub struct RuleJudge<'a> {
    checked: Checked<'a>,
    own: Sources,
    /// The cases that were run, if any were, and how each ended.
    ran: (&'a [Trial], &'a [CaseOutcome]),
    jobs: usize,
    code: OnceCell<Result<Code, String>>,
    memory: OnceCell<Result<Memory, String>>,
}

/// The results of the runs with memory checks, as far as a report may show them. For hidden cases,
/// it records only whether anything was found.
#[derive(Default)]
struct Memory {
    errors: Seen,
    leaks: Seen,
    has_finished_run: bool,
}

#[derive(Default)]
struct Seen {
    remarks: Vec<Remark>,
    in_hidden_case: bool,
}

impl<'a> RuleJudge<'a> {
    pub fn new(checked: Checked<'a>, ran: (&'a [Trial], &'a [CaseOutcome]), jobs: usize) -> Self {
        let mut own = own_files(checked.exercise, checked.program);
        for file in std::iter::once(&mut own.main).chain(&mut own.others) {
            file.text = notebook::without_unclosed_cells(&file.text);
        }
        Self { checked, own, ran, jobs, code: OnceCell::new(), memory: OnceCell::new() }
    }

    /// Returns how the code breaks the rule, or `None` if the code follows it.
    pub fn fault(&self, rule: &Rule) -> Option<CaseFailure> {
        match self.breaches(rule) {
            Ok(remarks) if remarks.is_empty() => None,
            Ok(remarks) => Some(CaseFailure::Rule(first_of_each_line(remarks))),
            Err(error) => Some(CaseFailure::Error(format!("cannot judge this rule: {error:#}"))),
        }
    }

    fn breaches(&self, rule: &Rule) -> Result<Vec<Remark>> {
        let code = self.code()?;
        if self.is_starter(code)? {
            return Ok(vec![Remark::new(STILL_THE_STARTER)]);
        }
        let placed = |found: Vec<Found>| {
            let first = first_on_each_line(found, |(place, _)| Some(place));
            first.iter().map(|(place, words)| self.remark(words, Some(place))).collect()
        };
        Ok(match rule {
            Rule::Tests(_) => bail!("it needs the file of tests"),
            Rule::Command { .. } => bail!("this rule is judged by its command"),
            Rule::Forbid(names) => placed(rules::uses(code, names)),
            Rule::Require(Requirement::NoLoops) => placed(rules::loops(code)),
            Rule::Require(Requirement::NoDivision) => placed(rules::divisions(code)),
            Rule::Require(Requirement::InPlace) => placed(rules::new_lists(code)),
            Rule::Require(Requirement::Recursion) => Vec::from_iter(
                rules::lack_of_recursion(code)
                    .map(|(place, words)| self.remark(&words, place.as_ref())),
            ),
            Rule::Require(Requirement::NoWarnings) => self.warnings()?,
            Rule::Require(Requirement::NoMemoryErrors) => {
                self.seen(|memory| &memory.errors, "uses memory wrongly")?
            }
            Rule::Require(Requirement::NoLeaks) => {
                self.seen(|memory| &memory.leaks, "leaks memory")?
            }
        })
    }

    fn remark(&self, words: &str, place: Option<&SourceLine>) -> Remark {
        place
            .and_then(|place| Remark::at(words, place, &self.own))
            .unwrap_or_else(|| Remark::new(words))
    }

    fn code(&self) -> Result<&Code> {
        kept(&self.code, || self.read(&self.own))
    }

    fn is_starter(&self, code: &Code) -> Result<bool> {
        let starters = self.checked.exercise.starters(self.checked.program.language)?;
        let starters = self.checked.exercise.course.without_student_tests(&starters);
        Ok(code.is_same_as(&self.read(&starters)?))
    }

    /// Parses the files without the parts that the harness removes before a run, such as a demo
    /// `main`. Code that never runs cannot break a rule.
    fn read(&self, files: &Sources) -> Result<Code> {
        let (exercise, language) = (self.checked.exercise, self.checked.program.language);
        let course = &exercise.course;
        let caller = course.driver(language).or(course.tests.first().map(|file| &file.source));
        let mut files = files.clone();
        if let Some(api) = exercise.api() {
            if let Some(text) = (language.rules.without_demo)(&files, api) {
                files.main.text = text;
            }
        } else if let Some(caller) = caller {
            // In a script, top-level statements are usually demo code, and are removed. But if the
            // course calls none of the script's functions, those statements are the solution, so
            // they are kept.
            let called = callers_words(exercise, language).unwrap_or_default();
            let is_called =
                |file: &SourceFile| language.heads(file).iter().any(|it| called.contains(&it.name));
            for file in std::iter::once(&mut files.main).chain(&mut files.others) {
                if !language.runs_on_import || is_called(file) {
                    file.text = (language.without_main)(file, caller);
                }
            }
        }
        let heads = course.code_for(language).flat_map(|file| language.heads(file));
        let surroundings = Surroundings {
            callers_words: callers_words(exercise, language),
            course_names: heads.map(|head| head.name).collect(),
        };
        Code::read(language, files.all(), surroundings)
    }

    fn warnings(&self) -> Result<Vec<Remark>> {
        let (course, (trials, outcomes)) = (&self.checked.exercise.course, self.ran);
        let built =
            trials.iter().zip(outcomes).find(|(_, case)| case.verdict != Verdict::CompileError);
        let tests = built.map_or(course.tests.first(), |(trial, _)| course.test_file(&trial.case));
        let build = self.checked.build(tests, Purpose::Warnings)?;
        let is_own = |it: &&Warning| self.own.all().any(|file| file.name == it.place.file);
        let warnings =
            first_on_each_line(build.warnings().iter().filter(is_own), |it| Some(&it.place));
        Ok(warnings
            .iter()
            .filter_map(|it| Remark::at(format!("warning: {}", it.message), &it.place, &self.own))
            .collect())
    }

    fn seen(&self, of: fn(&Memory) -> &Seen, deed: &str) -> Result<Vec<Remark>> {
        let memory = kept(&self.memory, || self.run_with_checks())?;
        let Seen { remarks, in_hidden_case } = of(memory);
        let words = if !remarks.is_empty() {
            return Ok(remarks.clone());
        } else if *in_hidden_case {
            format!("it {deed} in a hidden case, though in no visible one")
        } else if !memory.has_finished_run {
            "it cannot be checked, as no case runs to its end; mend what stops them first"
                .to_owned()
        } else {
            return Ok(Vec::new());
        };
        Ok(vec![Remark::new(words)])
    }

    /// Runs every case of the exercise with memory checks, even if the user chose only some. Cases
    /// that timed out, were skipped or did not compile are left out.
    fn run_with_checks(&self) -> Result<Memory> {
        let (Checked { engine, exercise, .. }, (trials, outcomes)) = (&self.checked, self.ran);
        let runnable = || exercise.cases.iter().filter(|case| case.rule().is_none());
        let trials = match trials.len() == runnable().count() {
            true => Cow::Borrowed(trials),
            false => Oracle::new(engine, exercise)
                .trials(&runnable().cloned().collect::<Vec<_>>(), self.jobs)?
                .into(),
        };
        let is_endless = |case: &&CaseOutcome| {
            matches!(case.verdict, Verdict::TimeLimit | Verdict::Skipped | Verdict::CompileError)
        };
        let endless: HashSet<_> =
            outcomes.iter().filter(is_endless).map(|case| &case.name).collect();
        let trials: Vec<_> =
            trials.iter().filter(|trial| !endless.contains(&trial.case.name)).collect();
        let mut memory = Memory::default();
        for found in self.checked.findings(&trials, &self.own, self.jobs)? {
            memory.has_finished_run |= found.leaks.is_some();
            memory.errors.add(found.trial, found.errors());
            memory.leaks.add(found.trial, found.leaks());
        }
        let has_passed = outcomes.iter().any(|case| case.verdict == Verdict::Pass);
        let has_error = memory.errors.in_hidden_case || !memory.errors.remarks.is_empty();
        ensure!(
            memory.has_finished_run || has_error || !has_passed,
            "cases that pass do not run to their end with memory checks"
        );
        Ok(memory)
    }
}

impl Seen {
    fn add(&mut self, trial: &Trial, remarks: Vec<Remark>) {
        if trial.case.hidden {
            self.in_hidden_case |= !remarks.is_empty();
        } else {
            self.remarks.extend(remarks);
        }
    }
}

/// Returns the names by which the exercise calls the student's code, or `None` if it starts at
/// their `main`.
fn callers_words(exercise: &Exercise, language: &Language) -> Option<HashSet<String>> {
    if let Some(api) = exercise.api() {
        let names = || api.entries.iter().flat_map(|entry| entry.names());
        // In C, a method is a function whose name starts with the name of its class.
        let prefixed = api
            .class()
            .into_iter()
            .flat_map(|class| names().map(move |name| format!("{}{name}", class.name)));
        return Some(names().map(str::to_owned).chain(prefixed).collect());
    }
    if !exercise.course.drives(language) {
        return None;
    }
    let tests = exercise.course.tests.iter().map(|file| &file.source);
    let callers = exercise.course.driver(language).into_iter().chain(tests);
    let words =
        callers.flat_map(|file| file.text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    Some(words.filter(|word| *word != "main").map(str::to_owned).collect())
}

/// Returns the value in `cell`, and calls `make` only the first time. An error is cached too.
fn kept<T>(cell: &OnceCell<Result<T, String>>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    let made = cell.get_or_init(|| make().map_err(|error| format!("{error:#}")));
    made.as_ref().map_err(|error| anyhow!(error.clone()))
}
