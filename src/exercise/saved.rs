//! `ID.cases.toml`: the cases that a student has saved, in a file beside their code.
//!
//! ```toml
//! format = 1
//!
//! [[case]]
//! name = "two trees"
//! calls = "rob([1, 0]) -> 1"
//! ```
//!
//! A program's case has `stdin`, `argv`, `expect` and `exit` in place of `calls`. Each key means
//! what it does in `exercise.toml`. No key can name a file, give points or choose a checker.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use harness_base::draft;
use harness_base::platform::{self, Canonical};
use harness_base::text::{self, MIB};
use harness_base::value::{Claim, Raised, Script, Value};
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::homework::ended;
use super::interface::{answer_of, read_answer};
use super::spec::Problem;
use super::{Answer, Case, Channel, Data, Exercise, ExitStatus, Expect, Input, Origin, Trial};

const FORMAT: u32 = 1;
const MAX_FILE_BYTES: u64 = 32 * MIB;
const MAX_NAME_CHARACTERS: usize = 80;
const HEAD: &str = "# Your own cases. `harness test` runs them, and they count for no points.\n\
    # You may edit or delete them.\n";

/// The file that holds a student's cases for one exercise. It need not exist.
pub struct SavedCases {
    path: PathBuf,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    #[expect(dead_code, reason = "read by `Version`, before the rest")]
    format: u32,
    #[serde(default)]
    case: Vec<Spanned<StoredCase>>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCase {
    name: String,
    calls: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    argv: Vec<String>,
    stdin: Option<String>,
    expect: Option<String>,
    exit: Option<StoredExit>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredExit {
    NonZero,
}

impl SavedCases {
    /// Returns the file for the exercise `id`, beside the student's main file.
    pub fn beside(main_file: &Path, id: &str) -> Self {
        let path = main_file.with_file_name(format!("{id}.cases.toml"));
        Self { path: path.strip_prefix(".").unwrap_or(&path).to_owned() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds the saved cases to the exercise, after its own and before its rules.
    pub fn add_to(&self, exercise: &mut Exercise) -> Result<()> {
        let Some(text) = self.read()? else { return Ok(()) };
        let cases = self.cases_in(&text, exercise)?;
        let end = exercise.cases.partition_point(|case| case.rule().is_none());
        exercise.cases.splice(end..end, cases);
        Ok(())
    }

    /// Appends a case to the file, and leaves all that it held as it was. Saving the same case
    /// again changes nothing.
    pub fn save(&self, exercise: &Exercise, name: &str, trial: &Trial) -> Result<()> {
        #[derive(Serialize)]
        struct Addition<'a> {
            case: [&'a StoredCase; 1],
        }
        check_name(exercise, name).map_err(|problem| anyhow!("{problem}"))?;
        let (new, shown) = (StoredCase::of(exercise, name, trial)?, self.path.display());
        // The file may be a symbolic link, for example into a folder that is backed up. Its target
        // is replaced, so that the link survives.
        let target = self.path.canonical().unwrap_or_else(|_| self.path.clone());
        let _lock = platform::lock_folder(&Path::new(".").join(&target).with_file_name(""));
        let earlier = self.read()?.unwrap_or_else(|| format!("{HEAD}format = {FORMAT}\n"));
        let stored = self.parse(&earlier)?.case;
        if let Some(namesake) = stored.iter().find(|case| case.get_ref().name == name) {
            ensure!(
                *namesake.get_ref() == new,
                "{shown} already has another case named `{name}`; choose a new name, or delete that case from the file"
            );
            return Ok(());
        }
        let text = format!("{}\n{}", ended(earlier), toml::to_string(&Addition { case: [&new] })?);
        ensure!(
            text.len() as u64 <= MAX_FILE_BYTES,
            "{shown} would be larger than the limit of {}; save a smaller input, or delete a case from it",
            text::size(MAX_FILE_BYTES)
        );
        self.cases_in(&text, exercise)?;
        draft::replace(&target, text.as_bytes()).with_context(|| {
            format!("cannot write {shown}; make room, or fix its folder's permissions")
        })
    }

    fn read(&self) -> Result<Option<String>> {
        if !self.path.exists() {
            return Ok(None);
        }
        text::read(&self.path, MAX_FILE_BYTES).map(Some)
    }

    fn parse(&self, text: &str) -> Result<Stored> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let damaged = |error: toml::de::Error| self.damaged(text, &Problem::from(error));
        // The version is read first, since a later format's keys would be taken for damage.
        let Version { format } = toml::from_str(text).map_err(damaged)?;
        ensure!(
            format == FORMAT,
            "{} has format {format}, and this harness reads format {FORMAT}; install a newer harness",
            self.path.display()
        );
        toml::from_str(text).map_err(damaged)
    }

    fn cases_in(&self, text: &str, exercise: &Exercise) -> Result<Vec<Case>> {
        let has_reference = exercise.has_reference()?;
        let mut names = std::collections::HashSet::new();
        let mut cases = Vec::new();
        for table in &self.parse(text)?.case {
            let stored = table.get_ref();
            let damaged = |message| self.damaged(text, &Problem::at(table, message));
            check_name(exercise, &stored.name).map_err(damaged)?;
            if !names.insert(&stored.name) {
                return Err(damaged(format!("two cases are named `{}`; rename one", stored.name)));
            }
            let case = stored.case(exercise).map_err(damaged)?;
            if !has_reference && exercise.known_trial(&case).is_none() {
                let key =
                    if stored.calls.is_some() { "`-> ANSWER` after each call" } else { "`expect`" };
                return Err(damaged(format!(
                    "the case `{}` has no answer; add {key}",
                    stored.name
                )));
            }
            cases.push(case);
        }
        Ok(cases)
    }

    fn damaged(&self, text: &str, problem: &Problem) -> anyhow::Error {
        let shown = self.path.to_string_lossy();
        anyhow!(
            "your own cases in {shown} cannot be used, and the file was left as it is: {}\n\
             Mend it, or rename it to test without them.",
            problem.shown_in(&shown, text)
        )
    }
}

fn check_name(exercise: &Exercise, name: &str) -> Result<(), String> {
    let is_too_long = name.chars().count() > MAX_NAME_CHARACTERS;
    if name.trim().is_empty() || is_too_long || name.contains(char::is_control) {
        return Err(format!("a case's name is one line of 1 to {MAX_NAME_CHARACTERS} characters"));
    }
    if exercise.cases.iter().any(|case| !case.is_saved && case.name == name) {
        return Err(format!("{} already has a case `{name}`; choose another name", exercise.id));
    }
    Ok(())
}

impl StoredCase {
    fn of(exercise: &Exercise, name: &str, trial: &Trial) -> Result<Self> {
        let input = &trial.input;
        ensure!(
            input.files.is_empty(),
            "this input comes with files, which a saved case cannot hold"
        );
        let mut stored = Self { name: name.to_owned(), ..Self::default() };
        if let Some(script) = &input.script {
            let answers = trial.expected.iter().map(|expected| Some(&expected.answer));
            stored.calls = Some(Answer::script(script, answers)?);
            return Ok(stored);
        }
        let stdin = String::from_utf8(input.bytes()?.into_owned());
        stored.stdin = Some(stdin.context("this input is not text, so it cannot be saved")?);
        stored.argv = input.argv.clone();
        // A saved case always uses the exercise's default checker. An answer that was meant for
        // another checker is not saved, so the reference supplies the answer whenever the case
        // runs.
        for expected in &trial.expected {
            match (&expected.channel, &expected.answer) {
                (Channel::Exit, Answer::Status(_)) => stored.exit = Some(StoredExit::NonZero),
                (Channel::Stdout, answer) if Arc::ptr_eq(&expected.checker, &exercise.checker) => {
                    stored.expect = String::from_utf8(answer.bytes()?.into_owned()).ok();
                }
                _ => {}
            }
        }
        Ok(stored)
    }

    fn case(&self, exercise: &Exercise) -> Result<Case, String> {
        let is_for_program = self.stdin.is_some()
            || self.expect.is_some()
            || self.exit.is_some()
            || !self.argv.is_empty();
        let case = match (exercise.interface.api(), &self.calls) {
            (Some(api), Some(calls)) if !is_for_program => {
                let (script, claims) = Script::parse(api, calls).map_err(|error| error.message)?;
                exercise.case_of_calls(&self.name, script, claims)
            }
            (Some(_), _) => return Err("a function's case has only `name` and `calls`".to_owned()),
            (None, Some(_)) => return Err("a program's case has `stdin`, not `calls`".to_owned()),
            (None, None) => self.program_case(exercise)?,
        };
        Ok(Case { points: 0.0, is_saved: true, ..case })
    }

    fn program_case(&self, exercise: &Exercise) -> Result<Case, String> {
        if self.argv.iter().any(|word| word.contains('\0')) {
            return Err("an argument cannot hold a NUL; remove it".to_owned());
        }
        let stdin = ended(self.stdin.clone().unwrap_or_default());
        let input = Input { argv: self.argv.clone(), ..exercise.interface.read_input(&stdin)? };
        let checker = &exercise.checker;
        let mut listed = Vec::new();
        if self.exit.is_some() {
            listed.push(checker.on(Channel::Exit, Some(Answer::Status(ExitStatus::NonZero))));
        }
        if let Some(output) = &self.expect {
            listed.push(
                checker.on(Channel::Stdout, Some(Answer::Output(Data::new(ended(output.clone()))))),
            );
        }
        let expect = if listed.is_empty() { Expect::Usual } else { Expect::Listed(listed) };
        Ok(Case { expect, ..Case::new(&self.name, Origin::Given(input), checker.clone()) })
    }
}

impl Exercise {
    /// Makes a case with the answers that the user has stated. `typed` is the text of `--input`, in
    /// which a call may have `-> ANSWER`. `expect` is a program's output, or the last call's
    /// answer.
    pub fn stated_case(
        &self,
        name: &str,
        input: Input,
        typed: &str,
        expect: Option<&str>,
    ) -> Result<Case> {
        let Some(script) = input.script else {
            let case = Case::new(name, Origin::Given(input), self.checker.clone());
            return Ok(match expect {
                Some(output) => case.printing(Answer::Output(Data::new(ended(output.to_owned())))),
                None => case,
            });
        };
        let claims = Script::parse(&script.api, typed).map(|(_, claims)| claims);
        let mut claims = claims.unwrap_or_else(|_| vec![None; script.calls.len()]);
        if let Some(expect) = expect {
            let signature = script.signature(script.calls.len() - 1);
            if signature.has_no_answer() && expect != "raises" {
                bail!("--expect is for the last call, but {} returns nothing", signature.name);
            }
            let answer = match read_answer(Some(signature), expect) {
                _ if expect == "raises" => Answer::Raised(Raised::default()),
                Ok(answer) => answer,
                // A string may be typed without its quotes.
                Err(error) => answer_of(Some(signature), Value::Text(expect.to_owned()))
                    .map_err(|_| anyhow!("--expect is not valid: {error}"))?,
            };
            claims[script.calls.len() - 1] = Some(answer.claim()?);
        }
        Ok(self.case_of_calls(name, script, claims))
    }

    fn case_of_calls(&self, name: &str, script: Script, claims: Vec<Option<Claim>>) -> Case {
        let expect = Expect::of_claims(&self.checker, &script, claims);
        Case { expect, ..Case::new(name, Origin::Given(script.into()), self.checker.clone()) }
    }
}
