//! Reads the groups and cases under a package's `data/` folder.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;
use harness_base::path::SlashPath;
use harness_base::text::GuessLog;
use harness_languages::Buildable;
use walkdir::WalkDir;

use super::config::{self, Metadata, Settings};
use super::entries;
use super::flags::Flags;
use crate::exercise::data::MAX_FILE_BYTES;
use crate::exercise::folder::file_name;
use crate::exercise::{
    Answer, Case, Checker, CheckerProgram, Data, Guarantee, Input, Method, Origin, Protocol, Stdin,
};

const SETTINGS: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
/// The deepest nesting of groups. This limit also ends a loop of symbolic links.
const MAX_DEPTH: usize = 12;
const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";

pub struct TestData {
    pub settings: Settings,
    pub sample: TestGroup,
    pub secret: TestGroup,
    /// The samples, in the form in which the statement shows them.
    pub examples: Vec<Case>,
    pub gaps: Vec<String>,
}

pub struct TestGroup {
    /// The group's path under `data/`.
    pub name: String,
    pub settings: Settings,
    pub checker: Arc<Checker>,
    pub members: Vec<Member>,
}

pub enum Member {
    Case(Box<Case>),
    Group(Box<TestGroup>),
}

impl TestGroup {
    /// Returns the cases of the group and all its subgroups, in the order in which they run.
    pub fn cases(&self) -> Vec<Case> {
        let cases = self.members.iter().flat_map(|member| match member {
            Member::Case(case) => vec![(**case).clone()],
            Member::Group(group) => group.cases(),
        });
        cases.collect()
    }
}

pub struct DataReader<'a> {
    pub metadata: &'a Metadata,
    pub log: &'a GuessLog,
    pub is_legacy: bool,
    /// The package's own output validator, or `None` if it uses the format's default one.
    pub validator: Option<Arc<Buildable>>,
    pub guarantee: Guarantee,
    /// A sentence for each case that this copy of the package lacks, and one if it has no secret
    /// cases at all.
    pub gaps: Vec<String>,
    pub examples: Vec<Case>,
}

impl DataReader<'_> {
    pub fn read(mut self, folder: &Path) -> Result<TestData> {
        let settings = self.settings_in(folder)?;
        let sample = self.group(&folder.join("sample"), "sample", &settings)?;
        let secret = self.group(&folder.join("secret"), "secret", &settings)?;
        ensure!(
            !sample.members.is_empty() || !secret.members.is_empty(),
            "data/sample/ and data/secret/ hold no .in file; if the package generates its cases, generate them first"
        );
        if secret.members.is_empty() {
            self.gaps.push("data/secret/ holds no case, so only the samples are run".to_owned());
        }
        Ok(TestData { settings, sample, secret, examples: self.examples, gaps: self.gaps })
    }

    fn settings_in(&self, folder: &Path) -> Result<Settings> {
        let read = |path: PathBuf| config::read(&path, &self.metadata.constants, self.log);
        settings_file(folder).map_or(Ok(Settings::default()), read)
    }

    fn group(&mut self, folder: &Path, name: &str, parent: &Settings) -> Result<TestGroup> {
        ensure!(
            SlashPath::new(name).part_count() <= MAX_DEPTH,
            "data/{name} lies more than {MAX_DEPTH} folders deep; look for a link that leads back up"
        );
        let settings = self.settings_in(folder)?.under(parent);
        let mut named = Vec::new();
        for path in entries(folder)? {
            let own = format!("{name}/{}", file_name(&path));
            if path.is_dir() && own.ends_with(".files") {
                continue;
            } else if path.is_dir() {
                named.push((own, path, true));
            } else if let Some(case) = own.strip_suffix(".in") {
                named.push((case.to_owned(), path, false));
            } else if own.ends_with(".ans") && path.with_extension("in").symlink_metadata().is_err()
            {
                self.gaps.push(format!("data/{own} has no .in file, so that case is left out"));
            }
        }
        named.sort();
        let mut members = Vec::new();
        for (name, path, is_folder) in named {
            if !is_folder {
                members.push(Member::Case(Box::new(self.case(name, path, &settings)?)));
                continue;
            }
            let group = self.group(&path, &name, &settings)?;
            if !group.members.is_empty() && (self.is_legacy || settings_file(&path).is_some()) {
                members.push(Member::Group(Box::new(group)));
            } else {
                members.extend(group.members);
            }
        }
        let checker = self.checker(&settings).with_context(|| format!("in data/{name}"))?;
        Ok(TestGroup { name: name.to_owned(), settings, checker, members })
    }

    fn case(&mut self, name: String, input: PathBuf, group: &Settings) -> Result<Case> {
        let own: Settings =
            config::read(&input.with_extension("yaml"), &Default::default(), self.log)?;
        let settings = own.under(group);
        let checker = self.checker(&settings).with_context(|| format!("case {name}"))?;
        let hidden = !settings.full_feedback.unwrap_or(name.starts_with("sample/"));
        let argv = settings.args.unwrap_or_default().0;
        let files = given_files(&input.with_extension("files"))?;
        let needs_no_answer = self.metadata.is_interactive()
            && input.with_extension("ans").symlink_metadata().is_err();
        // Each list holds file endings in order of preference. The first file that exists is used.
        let from = |inputs: &[&str], answers: &[&str]| -> Result<Case> {
            let data = |endings: &[&str]| {
                let mut paths = endings.iter().map(|ending| input.with_extension(ending));
                let usual = paths.next_back().unwrap_or_default();
                whole_file(paths.find(|path| path.is_file()).unwrap_or(usual), self.log)
            };
            let answer =
                Answer::Output(if needs_no_answer { Data::default() } else { data(answers)? });
            let (argv, files) = (argv.clone(), files.clone());
            let given = Input { argv, files, ..Stdin::Bytes(data(inputs)?).into() };
            let case = Case::new(&name, Origin::Given(given), checker.clone());
            Ok(Case { hidden, ..case.printing(answer) })
        };
        // The `.in` file of an interactive sample is meant for the interactor. It is shown only
        // if there is an `.in.statement`, or if a 2025-09 package has nothing else to show.
        let is_secret = self.metadata.is_interactive()
            && !input.with_extension("in.statement").is_file()
            && (self.is_legacy || input.with_extension("interaction").is_file());
        if name.starts_with("sample/") && !hidden && !is_secret {
            // The `.ans` file is meant for the validator, and may hold what solvers must not see.
            self.examples.push(from(&["in.statement", "in"], &["out", "ans.statement", "ans"])?);
        }
        from(&["in"], &["ans"])
    }

    fn checker(&self, settings: &Settings) -> Result<Arc<Checker>> {
        let lists = [Some(&self.metadata.validator_flags), settings.output_validator_args.as_ref()];
        let args: Vec<_> = lists.into_iter().flatten().flat_map(|words| words.0.clone()).collect();
        let method = match self.validator.clone() {
            Some(program) => {
                let path = program.sources().main.name.clone();
                let validator = CheckerProgram {
                    program,
                    path,
                    protocol: Protocol::Kattis,
                    args,
                    guarantee: self.guarantee,
                    hides_judge_data: self.metadata.is_interactive(),
                };
                match self.metadata.is_interactive() {
                    true => Method::Interactive(validator),
                    false => Method::Program(validator),
                }
            }
            None => Method::Kattis(Flags::parse(&args)?),
        };
        Ok(method.into())
    }
}

fn settings_file(folder: &Path) -> Option<PathBuf> {
    SETTINGS.iter().map(|name| folder.join(name)).find(|path| path.is_file())
}

/// Returns the files in a case's `.files` folder, which are copied unchanged into the working
/// folder.
fn given_files(folder: &Path) -> Result<BTreeMap<String, Data>> {
    let mut files = BTreeMap::new();
    if !folder.is_dir() {
        return Ok(files);
    }
    for item in WalkDir::new(folder).follow_links(true) {
        let path = item?.into_path();
        if path.is_file() {
            start_of(&path)?;
            let name = path.strip_prefix(folder)?.to_string_lossy().into_owned();
            files.insert(name, Data::File(path));
        }
    }
    Ok(files)
}

fn whole_file(path: PathBuf, log: &GuessLog) -> Result<Data> {
    // The format allows no byte-order mark. If there is one, an editor added it, so the file is
    // decoded.
    Ok(match Encoding::for_bom(&start_of(&path)?) {
        Some(_) => Data::new(log.read(&path, MAX_FILE_BYTES)?),
        None => Data::File(path),
    })
}

/// Reads the first bytes of a case's file. Fails if the file is absent or is only a Git LFS
/// pointer: a copy of a repository often lacks its largest files, and no student must fail because
/// of that.
fn start_of(path: &Path) -> Result<Vec<u8>> {
    let shown = path.display();
    ensure!(path.is_file(), "{shown} is missing; get the whole package, or remove that case");
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LFS_POINTER.len() as u64).read_to_end(&mut start))
        .with_context(|| format!("cannot read {shown}"))?;
    ensure!(start != LFS_POINTER, "{shown} is only a Git LFS pointer; run `git lfs pull`");
    Ok(start)
}
