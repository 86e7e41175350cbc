//! Loads one `[[case]]` table, which may give one case or several.

use std::collections::BTreeMap;
use std::sync::Arc;

use harness_base::path::SlashPath;
use harness_base::value::{Api, Script, ScriptError, Signature, Value};
use toml::Spanned;

use super::program_case::ProgramCase;
use crate::exercise::folder::inside;
use crate::exercise::interface::{answer_of, read_answer};
use crate::exercise::order::natural_order;
use crate::exercise::spec::{self, Problem, Spec};
use crate::exercise::{
    Answer, Case, Channel, Checker, Expect, Folder, Input, Interface, Origin, Stdin, Template,
};

const MAX_GENERATED: u32 = 10_000;

pub struct CaseTable<'a> {
    pub folder: &'a Folder,
    pub spec: &'a Spec,
    pub interface: &'a Interface,
    pub checker: Arc<Checker>,
    pub table: &'a Spanned<spec::Case>,
}

impl CaseTable<'_> {
    /// Returns the table's cases, with their names, inputs and answers. A table without a name is
    /// named after `number`.
    pub fn cases(&self, number: usize) -> Result<Vec<Case>, Problem> {
        self.refuse_clashes()?;
        let entry = self.table.get_ref();
        let name = entry.name.clone().unwrap_or_else(|| format!("case-{number}"));
        if let Some(source) = &entry.template {
            let template = Template::parse(source)?;
            return self.seeded(&name, |seed, rest| Origin::Templated {
                template: template.clone(),
                seed,
                rest,
            });
        }
        match (&entry.folder, &entry.generate, &entry.calls, self.interface.api()) {
            (Some(subfolder), ..) => self.saved(subfolder),
            (_, Some(args), ..) => self.generated(&name, args),
            (.., Some(calls), Some(api)) => Ok(vec![self.scripted(name, api, calls)?]),
            _ => {
                let input = self.input()?;
                let answer = self.answer(&input)?;
                Ok(vec![self.case(name, Origin::Given(input), answer)?])
            }
        }
    }

    fn refuse_clashes(&self) -> Result<(), Problem> {
        let entry = self.table.get_ref();
        if self.interface.api().is_some()
            && let Some(problem) = entry.program_key()
        {
            return Err(problem);
        }
        let is_seeded = entry.generate.is_some() || entry.template.is_some();
        let is_several = entry.folder.is_some() || is_seeded;
        let has_answer = entry.expect.is_some() || entry.expect_file.is_some();
        let sources = [
            entry.args.is_some(),
            entry.calls.is_some(),
            entry.dialogue.is_some(),
            entry.stdin.is_some(),
            entry.stdin_file.is_some(),
            entry.folder.is_some(),
            entry.generate.is_some(),
            entry.template.is_some(),
        ];
        let clashes = [
            (
                sources.iter().filter(|given| **given).count() > 1,
                "a case takes only one of args, calls, stdin, stdin_file, dialogue, folder, generate and template",
            ),
            (
                is_several && has_answer,
                "cases from a folder, a generator or a template cannot share one answer; remove `expect`",
            ),
            (
                !is_seeded && (entry.seed.is_some() || entry.count.is_some()),
                "`seed` and `count` are for generated cases; add `generate = []`",
            ),
            (
                entry.calls.is_some() && self.interface.api().is_none(),
                "a program has `stdin`, not `calls`; or add a [function] or [class] table",
            ),
            (
                entry.calls.is_some() && has_answer,
                "in `calls`, an answer follows its call, as in `f(1) -> 2`; remove `expect`",
            ),
        ];
        match clashes.into_iter().find(|(found, _)| *found) {
            Some((_, message)) => Err(Problem::at(self.table, message)),
            None => Ok(()),
        }
    }

    /// Makes a case. `answer` is the expected result of its single call, or the expected stdout of
    /// a program.
    fn case(&self, name: String, origin: Origin, answer: Option<Answer>) -> Result<Case, Problem> {
        let expect = match (self.interface.api(), answer) {
            (Some(_), None) => Expect::Usual,
            (Some(_), answer) => Expect::Listed(vec![self.checker.on(Channel::Call(0), answer)]),
            (None, answer) => Expect::Listed(self.program().expectations(answer)?),
        };
        let binary = self.table.get_ref().is_binary();
        Ok(Case { expect, binary, ..Case::new(name, origin, self.checker.clone()) })
    }

    fn program(&self) -> ProgramCase<'_> {
        ProgramCase { folder: self.folder, entry: self.table.get_ref(), checker: &self.checker }
    }

    /// Adds the case's arguments and files to the calls or stdin that were read.
    fn completed(&self, Input { stdin, script, .. }: Input) -> Result<Input, Problem> {
        Ok(Input { stdin, script, ..self.program().input()? })
    }

    fn input_in(&self, key: &Spanned<String>, name: &str) -> Result<Input, Problem> {
        self.completed(if self.table.get_ref().is_binary() {
            Stdin::Bytes(self.folder.data(name).map_err(|error| Problem::at(key, error))?).into()
        } else {
            self.read(key, name, |text| self.interface.read_input(text))?
        })
    }

    fn scripted(
        &self,
        name: String,
        api: &Arc<Api>,
        calls: &Spanned<String>,
    ) -> Result<Case, Problem> {
        let (script, claims) = Script::parse(api, calls.get_ref())
            .map_err(|ScriptError { line, message }| Problem::at_line(calls, line, message))?;
        let expect = Expect::of_claims(&self.checker, &script, claims);
        Ok(Case { expect, ..Case::new(name, Origin::Given(script.into()), self.checker.clone()) })
    }

    fn input(&self) -> Result<Input, Problem> {
        let (entry, interface) = (self.table.get_ref(), self.interface);
        let missing =
            |key: &str, error| Problem::at(self.table, format!("`{key}` is missing: {error}"));
        let read = match (interface.api(), &entry.args, &entry.stdin, &entry.stdin_file) {
            (Some(_), Some(args), ..) => {
                interface.input_of(args.get_ref().clone()).map_err(|e| Problem::at(args, e))
            }
            (None, Some(args), ..) => Err(Problem::at(
                args,
                "a program has `stdin`, not `args`; for its command line write `argv`, or add a [function] table",
            )),
            (Some(_), _, Some(stdin), _) => {
                Err(Problem::at(stdin, "a function has `args`, not `stdin`"))
            }
            (_, _, Some(stdin), _) => {
                interface.read_input(stdin.get_ref()).map_err(|e| Problem::at(stdin, e))
            }
            (.., Some(file)) => return self.input_in(file, inside(file)?),
            (Some(api), ..) => {
                let key = if api.sole().is_some() { "args" } else { "calls" };
                interface.input_of(Vec::new()).map_err(|error| missing(key, error))
            }
            (None, ..) if entry.dialogue.is_some() => return self.program().input(),
            (None, ..) => interface.read_input("").map_err(|error| missing("stdin", error)),
        };
        self.completed(read?)
    }

    fn answer(&self, input: &Input) -> Result<Option<Answer>, Problem> {
        let entry = self.table.get_ref();
        match (&entry.expect, &entry.expect_file) {
            (Some(_), Some(file)) => {
                Err(Problem::at(file, "a case has `expect` or `expect_file`, not both"))
            }
            (None, Some(file)) => self.answer_in(file, inside(file)?, input).map(Some),
            (Some(expect), None) => {
                let answer = called(input).and_then(|called| {
                    let is_printed = called.is_none_or(|signature| signature.prints);
                    match expect.get_ref() {
                        number @ (Value::Int(_) | Value::Double(_)) if is_printed => {
                            answer_of(called, Value::Text(format!("{number}\n")))
                        }
                        value => answer_of(called, value.clone()),
                    }
                });
                answer.map(Some).map_err(|error| Problem::at(expect, error))
            }
            (None, None) => Ok(None),
        }
    }

    fn answer_in(
        &self,
        key: &Spanned<String>,
        name: &str,
        input: &Input,
    ) -> Result<Answer, Problem> {
        if self.table.get_ref().is_binary() {
            return self
                .folder
                .data(name)
                .map(Answer::Output)
                .map_err(|error| Problem::at(key, error));
        }
        self.read(key, name, |text| read_answer(called(input)?, text))
    }

    /// Reads and parses the file `name`. An error points at `key` in the spec.
    fn read<T>(
        &self,
        key: &Spanned<String>,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T, Problem> {
        let text = self.folder.read(name).map_err(|error| Problem::at(key, error))?;
        parse(&text).map_err(|error| Problem::at(key, format!("in {name}: {error}")))
    }

    fn saved(&self, key: &Spanned<String>) -> Result<Vec<Case>, Problem> {
        let subfolder = inside(key)?.trim_end_matches('/');
        let files = self.folder.files(subfolder);
        let with_extension = |extension: &'static str| {
            let matching =
                files.iter().filter(move |file| SlashPath::new(file).extension() == extension);
            matching.map(move |file| {
                (&file[..file.len() - extension.len() - 1], format!("{subfolder}/{file}"))
            })
        };
        let mut answers: BTreeMap<_, _> =
            with_extension("out").chain(with_extension("ans")).collect();
        let mut inputs: Vec<_> = with_extension("in").collect();
        inputs.sort_by_cached_key(|(stem, _)| natural_order(stem));
        let mut cases = Vec::new();
        for (stem, file) in inputs {
            let start = self.table.get_ref().name.as_ref();
            let name = start.map_or(stem.to_owned(), |start| format!("{start}-{stem}"));
            let input = self.input_in(key, &file)?;
            let answer =
                answers.remove(stem).map(|file| self.answer_in(key, &file, &input)).transpose()?;
            cases.push(self.case(name, Origin::Given(input), answer)?);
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
        if self.spec.generator.as_ref().is_none_or(|table| table.get_ref().program.is_none()) {
            return Err(Problem::at(
                self.table,
                "`generate` needs a generator; add [generator] with program = \"generate.py\"",
            ));
        }
        self.seeded(name, |seed, rest| Origin::Generated {
            args: [&[seed.to_string()], args].concat(),
            rest,
        })
    }

    /// Makes one case for each seed. `origin` is given the seed and the parts of the input that are
    /// not generated.
    fn seeded(
        &self,
        name: &str,
        origin: impl Fn(u64, Input) -> Origin,
    ) -> Result<Vec<Case>, Problem> {
        let entry = self.table.get_ref();
        let count = entry.count.unwrap_or(1);
        if !(1..=MAX_GENERATED).contains(&count) {
            return Err(Problem::at(
                self.table,
                format!("`count` must be from 1 to {MAX_GENERATED}"),
            ));
        }
        let case = |index: u32| {
            let seed = u64::from(entry.seed.unwrap_or(1)) + u64::from(index);
            let name = if count == 1 { name.to_owned() } else { format!("{name}-{}", index + 1) };
            self.case(name, origin(seed, self.program().input()?), None)
        };
        (0..count).map(case).collect()
    }
}

/// Returns the function that an `expect` or `expect_file` belongs to, or `None` for a program.
/// Fails if the input has several calls.
fn called(input: &Input) -> Result<Option<&Signature>, String> {
    match &input.script {
        Some(script) if script.calls.len() > 1 => {
            Err("one answer cannot serve several calls; write them in `calls`, each with its `->`"
                .to_owned())
        }
        script => Ok(script.as_ref().map(|script| script.signature(0))),
    }
}
