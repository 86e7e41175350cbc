//! Turns a spec's `[[case]]` and `[[group]]` tables into cases.

use std::collections::HashSet;

use toml::Spanned;

use super::load::inside;
use super::spec::{self, Problem, Spec};
use super::{Answer, Case, Folder, Input, Origin, Task};
use crate::value::Value;
use crate::{source, text};

const MAX_GENERATED: u32 = 10_000;

pub fn expand(folder: &Folder, spec: &Spec, task: &Task) -> Result<Vec<Case>, Problem> {
    let (mut cases, mut names) = (Vec::new(), HashSet::new());
    for table in &spec.case {
        let entry = table.get_ref();
        let group = entry.group.as_ref().map(|name| group(spec, name)).transpose()?;
        if entry.points.is_some() && group.is_some_and(|group| group.points.is_some()) {
            return Err(Problem::at(
                table,
                "this case's group has the points; remove `points` from one of them",
            ));
        }
        for case in (Table { folder, spec, task, table }).cases(cases.len() + 1)? {
            if !names.insert(case.name.clone()) {
                return Err(Problem::at(
                    table,
                    format!("two cases are named `{}`; rename one", case.name),
                ));
            }
            cases.push(Case {
                points: points(table, entry.points)?.unwrap_or(1.0),
                group: group.map(|group| group.name.clone()),
                hidden: entry.hidden || group.is_some_and(|group| group.hidden),
                explanation: entry.explanation.clone(),
                ..case
            });
        }
    }
    if cases.is_empty() {
        return Err(Problem::at_start("the exercise has no case; add a [[case]] table"));
    }
    let mut group_names = HashSet::new();
    for table in &spec.group {
        let name = &table.get_ref().name;
        let members: Vec<_> =
            cases.iter_mut().filter(|case| case.group.as_ref() == Some(name)).collect();
        if !group_names.insert(name) {
            return Err(Problem::at(table, format!("two groups are named `{name}`; rename one")));
        }
        if members.is_empty() {
            return Err(Problem::at(
                table,
                format!("no case is in this group; give one `group = {name:?}`"),
            ));
        }
        if let Some(total) = points(table, table.get_ref().points)? {
            let share = total / members.len() as f64;
            members.into_iter().for_each(|case| case.points = share);
        }
    }
    Ok(cases)
}

fn points<T>(table: &Spanned<T>, points: Option<f64>) -> Result<Option<f64>, Problem> {
    match points {
        Some(points) if !(0.0..=1e6).contains(&points) => {
            Err(Problem::at(table, "`points` must be from 0 to 1000000"))
        }
        points => Ok(points),
    }
}

fn group<'a>(spec: &'a Spec, name: &Spanned<String>) -> Result<&'a spec::Group, Problem> {
    let groups = || spec.group.iter().map(Spanned::get_ref);
    groups().find(|group| group.name == *name.get_ref()).ok_or_else(|| {
        match text::nearest(name.get_ref(), groups().map(|group| group.name.as_str())) {
            Some(near) => {
                Problem::at(name, format!("there is no group `{name}`; did you mean `{near}`?"))
            }
            None => Problem::at(
                name,
                format!("there is no group `{name}`; add a [[group]] table with that name"),
            ),
        }
    })
}

/// One `[[case]]` table.
struct Table<'a> {
    folder: &'a Folder,
    spec: &'a Spec,
    task: &'a Task,
    table: &'a Spanned<spec::Case>,
}

impl Table<'_> {
    /// Its cases, with their names, inputs and answers. `number` names one that has no name.
    fn cases(&self, number: usize) -> Result<Vec<Case>, Problem> {
        let entry = self.table.get_ref();
        let refuse = |message: &str| Err(Problem::at(self.table, message));
        let several = [entry.folder.is_some(), entry.generate.is_some()];
        let single = [entry.args.is_some(), entry.stdin.is_some(), entry.stdin_file.is_some()];
        if several.iter().chain(&single).filter(|given| **given).count() > 1 {
            return refuse("a case takes only one of args, stdin, stdin_file, folder and generate");
        }
        if several.contains(&true) && (entry.expect.is_some() || entry.expect_file.is_some()) {
            return refuse(
                "cases from a folder or a generator cannot share one answer; remove `expect`",
            );
        }
        if entry.generate.is_none() && (entry.seed.is_some() || entry.count.is_some()) {
            return refuse("`seed` and `count` are for generated cases; add `generate = []`");
        }
        if let Some(subfolder) = &entry.folder {
            return self.saved(subfolder);
        }
        let name = entry.name.clone().unwrap_or_else(|| format!("case-{number}"));
        match &entry.generate {
            Some(args) => self.generated(&name, args),
            None => Ok(vec![Case {
                expect: self.answer()?,
                ..Case::new(name, Origin::Given(self.input()?))
            }]),
        }
    }

    fn input(&self) -> Result<Input, Problem> {
        let entry = self.table.get_ref();
        match (self.task, &entry.args, &entry.stdin, &entry.stdin_file) {
            (Task::Function(_), Some(args), ..) => {
                self.task.input_of(args.get_ref().clone()).map_err(|e| Problem::at(args, e))
            }
            (Task::Program(_), Some(args), ..) => Err(Problem::at(
                args,
                "a program has `stdin`, not `args`; or add a [function] table",
            )),
            (Task::Function(_), _, Some(stdin), _) => {
                Err(Problem::at(stdin, "a function has `args`, not `stdin`"))
            }
            (_, _, Some(stdin), _) => {
                self.task.read_input(stdin.get_ref()).map_err(|e| Problem::at(stdin, e))
            }
            (.., Some(file)) => self.read(file, inside(file)?, Task::read_input),
            (Task::Function(_), ..) => self
                .task
                .input_of(Vec::new())
                .map_err(|e| Problem::at(self.table, format!("`args` is missing: {e}"))),
            (Task::Program(_), ..) => self
                .task
                .read_input("")
                .map_err(|e| Problem::at(self.table, format!("`stdin` is missing: {e}"))),
        }
    }

    fn answer(&self) -> Result<Option<Answer>, Problem> {
        let entry = self.table.get_ref();
        match (&entry.expect, &entry.expect_file) {
            (Some(_), Some(file)) => {
                Err(Problem::at(file, "a case has `expect` or `expect_file`, not both"))
            }
            (None, Some(file)) => self.read(file, inside(file)?, Task::read_answer).map(Some),
            (Some(expect), None) => {
                let value = match (self.task, expect.get_ref()) {
                    (Task::Program(_), number @ (Value::Int(_) | Value::Double(_))) => {
                        Value::Text(format!("{number}\n"))
                    }
                    (_, value) => value.clone(),
                };
                self.task.answer_of(value).map(Some).map_err(|error| Problem::at(expect, error))
            }
            (None, None) => Ok(None),
        }
    }

    /// Reads and parses a file that `key` led to.
    fn read<T>(
        &self,
        key: &Spanned<String>,
        name: &str,
        parse: fn(&Task, &str) -> Result<T, String>,
    ) -> Result<T, Problem> {
        let text = self.folder.read(name).map_err(|error| Problem::at(key, error))?;
        parse(self.task, &text).map_err(|error| Problem::at(key, format!("in {name}: {error}")))
    }

    fn saved(&self, key: &Spanned<String>) -> Result<Vec<Case>, Problem> {
        let subfolder = inside(key)?.trim_end_matches('/');
        let files = self.folder.files(subfolder);
        let with_extension = |extension: &'static str| {
            let matching = files.iter().filter(move |file| source::extension(file) == extension);
            matching.map(move |file| {
                (&file[..file.len() - extension.len() - 1], format!("{subfolder}/{file}"))
            })
        };
        let mut answers: std::collections::BTreeMap<_, _> =
            with_extension("out").chain(with_extension("ans")).collect();
        let mut inputs: Vec<_> = with_extension("in").collect();
        inputs.sort_by_cached_key(|(stem, _)| natural_order(stem));
        let mut cases = Vec::new();
        for (stem, file) in inputs {
            let name = self
                .table
                .get_ref()
                .name
                .as_ref()
                .map_or(stem.to_owned(), |start| format!("{start}-{stem}"));
            let expect = answers
                .remove(stem)
                .map(|file| self.read(key, &file, Task::read_answer))
                .transpose()?;
            cases.push(Case {
                expect,
                ..Case::new(name, Origin::Given(self.read(key, &file, Task::read_input)?))
            });
        }
        match answers.pop_first() {
            Some((stem, file)) => {
                Err(Problem::at(key, format!("{file} has no input; add {stem}.in or remove it")))
            }
            None if cases.is_empty() => Err(Problem::at(
                key,
                format!("there is no .in file in {}", self.folder.path(subfolder).display()),
            )),
            None => Ok(cases),
        }
    }

    fn generated(&self, name: &str, args: &[String]) -> Result<Vec<Case>, Problem> {
        let entry = self.table.get_ref();
        let count = entry.count.unwrap_or(1);
        if self.spec.generator.is_none() {
            return Err(Problem::at(
                self.table,
                "`generate` needs a generator; add [generator] with program = \"generate.py\"",
            ));
        }
        if !(1..=MAX_GENERATED).contains(&count) {
            return Err(Problem::at(
                self.table,
                format!("`count` must be from 1 to {MAX_GENERATED}"),
            ));
        }
        let case = |index: u32| {
            let seed = u64::from(entry.seed.unwrap_or(1)) + u64::from(index);
            let name = if count == 1 { name.to_owned() } else { format!("{name}-{}", index + 1) };
            Case::new(name, Origin::Generated([&[seed.to_string()], args].concat()))
        };
        Ok((0..count).map(case).collect())
    }
}

/// Sorts `2` before `10`.
pub fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec()))
        .collect()
}
