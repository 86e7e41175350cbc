//! The tree of test data under `data/`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;

use super::config::{self, Metadata, Settings};
use super::flags::Flags;
use super::{entries, unsupported};
use crate::exercise::data::MAX_FILE_BYTES;
use crate::exercise::folder::file_name;
use crate::exercise::{
    Answer, Case, Checker, CheckerProgram, Data, Method, Origin, Protocol, Stdin,
};
use crate::language::Program;
use crate::text;

const SETTINGS: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
/// Also ends a loop of symbolic links.
const MAX_DEPTH: usize = 12;
const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";

pub struct Tree {
    pub settings: Settings,
    pub sample: Group,
    pub secret: Group,
}

pub struct Group {
    /// Its path under `data/`.
    pub name: String,
    pub settings: Settings,
    pub checker: Arc<Checker>,
    pub members: Vec<Member>,
}

pub enum Member {
    Case(Case),
    Group(Box<Group>),
}

impl Group {
    /// At any depth, in the order in which they run.
    pub fn cases(&self) -> Vec<Case> {
        let cases = self.members.iter().flat_map(|member| match member {
            Member::Case(case) => vec![case.clone()],
            Member::Group(group) => group.cases(),
        });
        cases.collect()
    }
}

pub struct Reader<'a> {
    pub metadata: &'a Metadata,
    pub is_legacy: bool,
    /// None for the format's default one.
    pub validator: Option<Arc<Program>>,
    pub warnings: &'a mut Vec<String>,
}

impl Reader<'_> {
    pub fn read(mut self, folder: &Path) -> Result<Tree> {
        let settings = self.settings_in(folder)?;
        let sample = self.group(&folder.join("sample"), "sample", &settings)?;
        let secret = self.group(&folder.join("secret"), "secret", &settings)?;
        ensure!(
            !sample.members.is_empty() || !secret.members.is_empty(),
            "data/sample/ and data/secret/ hold no .in file; if the package generates its cases, generate them first"
        );
        if secret.members.is_empty() {
            self.warnings
                .push("data/secret/ holds no case, so only the samples are run".to_owned());
        }
        Ok(Tree { settings, sample, secret })
    }

    fn settings_in(&self, folder: &Path) -> Result<Settings> {
        let read = |path: PathBuf| config::read(&path, &self.metadata.constants);
        settings_file(folder).map_or(Ok(Settings::default()), read)
    }

    fn group(&mut self, folder: &Path, name: &str, parent: &Settings) -> Result<Group> {
        ensure!(
            name.matches('/').count() < MAX_DEPTH,
            "data/{name} lies more than {MAX_DEPTH} folders deep; look for a link that leads back up"
        );
        let settings = self.settings_in(folder)?.under(parent);
        let mut named = Vec::new();
        for path in entries(folder)? {
            let own = format!("{name}/{}", file_name(&path));
            if path.is_dir() && own.ends_with(".files") {
                return unsupported(&format!("input files (data/{own})"));
            } else if path.is_dir() {
                named.push((own, path, true));
            } else if let Some(case) = own.strip_suffix(".in") {
                named.push((case.to_owned(), path, false));
            } else if own.ends_with(".ans") && path.with_extension("in").symlink_metadata().is_err()
            {
                self.warnings.push(format!("data/{own} has no .in file, so that case is left out"));
            }
        }
        named.sort();
        let mut members = Vec::new();
        for (name, path, is_folder) in named {
            if !is_folder {
                members.push(Member::Case(self.case(name, path, &settings)?));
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
        Ok(Group { name: name.to_owned(), settings, checker, members })
    }

    fn case(&self, name: String, input: PathBuf, group: &Settings) -> Result<Case> {
        let own: Settings = config::read(&input.with_extension("yaml"), &Default::default())?;
        let settings = own.under(group);
        if settings.args.as_ref().is_some_and(|args| !args.0.is_empty()) {
            return unsupported(&format!("command-line arguments (`args` of case {name})"));
        }
        let answer = input.with_extension("ans");
        let is_needless = self.metadata.is_interactive() && answer.symlink_metadata().is_err();
        let answer =
            Answer::Output(if is_needless { Data::default() } else { whole_file(answer)? });
        let checker = self.checker(&settings).with_context(|| format!("case {name}"))?;
        let hidden = !settings.full_feedback.unwrap_or(name.starts_with("sample/"));
        let origin = Origin::Given(Stdin::Bytes(whole_file(input)?).into());
        Ok(Case { hidden, ..Case::new(name, origin, checker).printing(answer) })
    }

    fn checker(&self, settings: &Settings) -> Result<Arc<Checker>> {
        let lists = [Some(&self.metadata.validator_flags), settings.output_validator_args.as_ref()];
        let args: Vec<_> = lists.into_iter().flatten().flat_map(|words| words.0.clone()).collect();
        let method = match self.validator.clone() {
            Some(program) => {
                let path = program.sources.main.name.clone();
                let validator = CheckerProgram { program, path, protocol: Protocol::Kattis, args };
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

/// A copy of a repository often lacks its largest files, and no student may fail for that.
fn whole_file(path: PathBuf) -> Result<Data> {
    let shown = path.display();
    ensure!(path.is_file(), "{shown} is missing; get the whole package, or remove that case");
    let mut start = Vec::new();
    File::open(&path)
        .and_then(|file| file.take(LFS_POINTER.len() as u64).read_to_end(&mut start))
        .with_context(|| format!("cannot read {shown}"))?;
    ensure!(start != LFS_POINTER, "{shown} is only a Git LFS pointer; run `git lfs pull`");
    // The format allows no byte-order mark, so one is an editor's doing, not the author's.
    Ok(match Encoding::for_bom(&start) {
        Some(_) => Data::new(text::read(&path, MAX_FILE_BYTES)?),
        None => Data::File(path),
    })
}
