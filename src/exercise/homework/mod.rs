//! Homework is a program that has no `exercise.toml`. The sample files that lie with it, such as
//! `1.in` and `1.out`, are loaded as the cases of an ordinary `Exercise`.

mod naming;
mod samples;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use harness_base::notebook;
use harness_base::path::SlashPath;
use harness_base::platform::Canonical;
use harness_base::source::{Neighbours, SourceFile};
use harness_base::text;
use harness_languages::Language;

use self::naming::{SampleFile, SampleRole};
use self::samples::{Paired, SamplePair};
use super::folder::file_name;
use super::{
    About, Answer, Case, Checker, Course, Data, Exercise, Folder, Frozen, Input, Interface, Method,
    Origin, OtherNames, ProgramInterface, Stdin, spec,
};

#[derive(Clone)]
pub struct Homework {
    pub program: PathBuf,
    /// The folder in which the samples are sought.
    folder: PathBuf,
    /// Whether the user named `folder`. If so, every sample in it is used, even a sample that is
    /// named after another program.
    is_folder_named: bool,
}

/// The samples of one program, and notes for the user on the files that were left out.
struct FoundSamples {
    paired: Paired,
    notes: Vec<String>,
    /// The data files beside the program whose names appear in quotes in its source.
    quoted_files: BTreeSet<String>,
}

impl Homework {
    /// Returns the homework whose samples lie beside `program`, or beside its `src` folder.
    pub fn of(program: &Path) -> Self {
        let folder = folder_of(program);
        let beside = Self { program: program.to_owned(), folder, is_folder_named: false };
        if !beside.folder.ends_with("src") || beside.has_samples() {
            return beside;
        }
        Self { folder: folder_of(&beside.folder), ..beside }
    }

    pub fn with_samples_in(folder: &Path, program: &Path) -> Self {
        Self { program: program.to_owned(), folder: folder.to_owned(), is_folder_named: true }
    }

    /// Lists the source files in a folder that are programs, except those that another program in
    /// the folder includes or imports.
    pub fn programs_in(folder: &Path) -> Vec<PathBuf> {
        let neighbours = Neighbours::of(folder);
        let mains = files_with_main(&neighbours);
        let parts: Vec<_> = mains.iter().flat_map(|main| companions(main, &neighbours)).collect();
        let programs = mains.iter().filter(|main| parts.iter().all(|part| part.name != main.name));
        let folder = folder.strip_prefix(".").unwrap_or(folder);
        programs.map(|program| folder.join(&program.name)).collect()
    }

    pub fn id(&self) -> String {
        stem(&file_name(&self.program)).to_owned()
    }

    /// Returns the folder of the samples, which is `.` for the working directory.
    pub fn folder(&self) -> &Path {
        if self.folder.as_os_str().is_empty() { Path::new(".") } else { &self.folder }
    }

    /// Lists each file that may be a sample, without reading the program.
    pub fn sample_files(&self) -> Vec<PathBuf> {
        let files = samples::list(&self.folder, &self.id());
        files.iter().map(|file| self.folder.join(&file.path)).collect()
    }

    /// Whether the folder holds an input with its output, for this program or another.
    pub fn has_samples(&self) -> bool {
        !samples::pair(samples::list(&self.folder, &self.id())).samples.is_empty()
    }

    /// Loads the homework as an exercise. Having no sample is not an error, since `harness run`
    /// needs no cases.
    pub fn load(&self) -> Result<Exercise> {
        let FoundSamples { paired, mut notes, quoted_files } = self.find();
        if let Some([first, second]) = &paired.rivals {
            bail!(
                "{} and {} are named as the same half of one sample; rename or remove one",
                self.shown(first),
                self.shown(second)
            );
        }
        let checker = Arc::new(Checker {
            method: Method::Exact,
            ignores_final_blank_lines: true,
            ..Checker::default()
        });
        let folder = Folder::on_disk(self.folder.clone());
        let (cases, guesses) = folder.log().during(|| {
            let named = paired.samples.iter().zip(case_names(&paired.samples));
            let case = |(sample, name)| case(&folder, sample, name, &checker, &quoted_files);
            named.map(case).collect::<Result<Vec<_>>>()
        });
        let guesses: Vec<_> = guesses.iter().map(ToString::to_string).collect();
        notes.extend_from_slice(&guesses);
        let assets = self.data_files(&paired, &quoted_files);
        Ok(Exercise {
            id: self.id(),
            file: self.id(),
            about: About { title: file_name(&self.program), ..About::default() },
            other_names: OtherNames::Welcome,
            languages: harness_languages::ALL.to_vec(),
            interface: Interface::Program(ProgramInterface::default()),
            course: Course { assets, ..Course::default() },
            cases: cases?,
            warnings: notes,
            puzzle: None,
            limits: spec::Limits::default(),
            stacks_mib: BTreeMap::new(),
            flags: BTreeMap::new(),
            generator: None,
            growing: false,
            checks_memory: false,
            frozen: Frozen::default(),
            package: None,
            folder,
            checker,
            guesses,
        })
    }

    /// Fails if a sample lacks its input or its expected output, or if every expected output is
    /// empty. In either case a pass would be misleading.
    pub fn ensure_complete(&self) -> Result<()> {
        let FoundSamples { paired, .. } = self.find();
        if let Some(lone) = paired.unpaired.iter().find(|it| it.is_surely_a_sample(&self.id())) {
            let (own, partner) = (self.shown(&lone.path), self.shown(&lone.usual_partner()));
            if lone.role == SampleRole::Input {
                bail!(
                    "the sample {own} has no expected output; write that in {partner}, or move {own} away"
                );
            }
            bail!(
                "the sample {own} has no input; write that in {partner} (leave it empty if there is none), or move {own} away"
            );
        }
        let folder = Folder::on_disk(self.folder.clone());
        let is_blank = |sample: &SamplePair| {
            folder.read(&sample.output.path).is_ok_and(|it| it.trim().is_empty())
        };
        if let Some(first) = paired.samples.first() {
            ensure!(
                !paired.samples.iter().all(is_blank),
                "{} is empty, and no other sample expects any output; write the right output in it",
                self.shown(&first.output.path)
            );
        }
        Ok(())
    }

    /// Returns the path of a file in the samples' folder, as the user would type it.
    pub fn shown(&self, name: &str) -> String {
        let folder = self.folder.strip_prefix(".").unwrap_or(&self.folder);
        folder.join(name).display().to_string()
    }

    fn find(&self) -> FoundSamples {
        let (id, name) = (self.id(), file_name(&self.program));
        let neighbours = Neighbours::of(&Path::new(".").join(folder_of(&self.program)));
        let mut sources = Vec::from_iter(neighbours.read(&name));
        if let Some(main) = sources.first() {
            sources.extend(companions(main, &neighbours));
        }
        let quoted_files = quoted_files(&sources, &folder_of(&self.program));
        let mut notes = Vec::new();
        let mut files = samples::list(&self.folder, &id);
        // An output file that the program's source names is not a sample. Otherwise a program that
        // writes `output.txt` would be compared with the output of its own last run.
        for file in files
            .extract_if(.., |it| it.role == SampleRole::Output && quoted_files.contains(&it.path))
        {
            let file = self.shown(&file.path);
            notes.push(format!("{name} itself uses {file}, so that is not taken for a sample"));
        }
        if !self.is_folder_named && files.iter().any(|file| file.role != SampleRole::Unsaid) {
            let mut others = files_with_main(&neighbours);
            others.retain(|other| sources.iter().all(|own| own.name != other.name));
            notes.extend(self.leave_out_others(&mut files, &others));
        }
        let paired = samples::pair(files);
        for lone in &paired.unpaired {
            let is_used = quoted_files.contains(&lone.path);
            let may_be_sample = lone.role != SampleRole::Output || lone.is_by_extension;
            if may_be_sample && !lone.is_surely_a_sample(&id) && !is_used {
                let (own, partner) = (self.shown(&lone.path), self.shown(&lone.usual_partner()));
                notes.push(format!("{own} is not used, since there is no {partner} to go with it"));
            }
        }
        FoundSamples { paired, notes, quoted_files }
    }

    /// Removes the files that are named after one of the `others`, which are the other programs in
    /// the folder. Returns a note if the names leave it unclear which program the samples are for.
    fn leave_out_others(
        &self,
        files: &mut Vec<SampleFile>,
        others: &[SourceFile],
    ) -> Option<String> {
        let (id, name) = (self.id(), file_name(&self.program));
        let is_same_homework = |other: &str| {
            text::squashed(other) == text::squashed(&id)
                || naming::is_numbered_version(other, &id)
                || naming::is_numbered_version(&id, other)
        };
        let others: Vec<_> = others.iter().filter(|it| !is_same_homework(stem(&it.name))).collect();
        // If a file is named after two programs, the longer name wins. So `sum_digits1.in` belongs
        // to `sum_digits.py`, and not to `sum.py`.
        let owner = |file: &SampleFile| {
            let named = others.iter().filter(|other| file.is_named_after(stem(&other.name)));
            let other = named.max_by_key(|other| stem(&other.name).len())?;
            let is_own = file.is_named_after(&id) && id.len() >= stem(&other.name).len();
            if is_own { None } else { Some(other.name.as_str()) }
        };
        let owners: BTreeSet<_> = files.iter().filter_map(owner).collect();
        files.retain(|file| owner(file).is_none());
        let used = samples::pair(files.clone()).samples;
        if !used.is_empty() && used.iter().all(|sample| sample.input.is_named_after(&id)) {
            return None;
        }
        if !owners.is_empty() {
            let owners = text::list(&Vec::from_iter(owners));
            return Some(format!("the samples that are named after {owners} are left out"));
        }
        let other = &others.first()?.name;
        if used.is_empty() {
            return None;
        }
        Some(format!(
            "{other} is here too, but the samples are taken for {name}. To keep them apart, name each after its program, as in {id}-1.in"
        ))
    }

    /// Returns the files that the program opens by name, which every run gets a copy of.
    fn data_files(&self, paired: &Paired, quoted: &BTreeSet<String>) -> BTreeMap<String, Data> {
        let is_sample = |name: &String| {
            paired.samples.iter().any(|it| it.input.path == *name || it.output.path == *name)
        };
        let folder = folder_of(&self.program);
        let names = quoted.iter().filter(|name| !is_sample(name));
        names.map(|name| (name.clone(), Data::File(folder.join(name)))).collect()
    }
}

fn case(
    folder: &Folder,
    sample: &SamplePair,
    name: String,
    checker: &Arc<Checker>,
    quoted_files: &BTreeSet<String>,
) -> Result<Case> {
    let read = |file: &SampleFile| anyhow::Ok(Data::new(ended(folder.read(&file.path)?)));
    let given = read(&sample.input)?;
    let mut input = Input::from(Stdin::Bytes(given.clone()));
    if quoted_files.contains(&sample.input.path) {
        input.files.insert(sample.input.path.clone(), given);
    }
    let case = Case::new(name, Origin::Given(input), checker.clone());
    Ok(case.printing(Answer::Output(read(&sample.output)?)))
}

/// Adds a final newline if the text lacks one, since many editors do not write it.
pub(super) fn ended(mut text: String) -> String {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

/// Names each case after its input file. Where two would share a name, both get their whole path.
fn case_names(samples: &[SamplePair]) -> Vec<String> {
    let mut uses = HashMap::<&str, usize>::new();
    for sample in samples {
        *uses.entry(SlashPath::new(sample.input.stem()).file_name()).or_default() += 1;
    }
    let name = |sample: &SamplePair| {
        let short = SlashPath::new(sample.input.stem()).file_name();
        if uses[short] == 1 { short.to_owned() } else { sample.input.path.clone() }
    };
    samples.iter().map(name).collect()
}

/// Lists the data files in or below `folder` whose names stand in quotes in the sources.
fn quoted_files(sources: &[SourceFile], folder: &Path) -> BTreeSet<String> {
    let root = Path::new(".").join(folder).canonical().unwrap_or_default();
    let is_data_file = |name: &String| {
        // A link must not give the program a file from outside its folder.
        let is_inside = |path: PathBuf| path.starts_with(&root) && path.is_file();
        !name.starts_with('.')
            && !SlashPath::new(name).extension().is_empty()
            && !harness_languages::is_code(name)
            && root.join(name).canonical().is_ok_and(is_inside)
    };
    let mut names = BTreeSet::new();
    for line in sources.iter().flat_map(|file| file.text.lines()) {
        let pieces: Vec<_> = line.split(['"', '\'', '`']).collect();
        let quoted = pieces.get(1..pieces.len() - 1).unwrap_or_default();
        names.extend(quoted.iter().filter_map(|piece| SlashPath::new(piece).normalised()));
    }
    names.retain(is_data_file);
    names
}

fn files_with_main(neighbours: &Neighbours) -> Vec<SourceFile> {
    let with_main = |name: String| {
        let (language, file) = (Language::of_file(&name)?, neighbours.read(&name)?);
        if (language.has_entry)(&file, None) { Some(file) } else { None }
    };
    let files = neighbours.siblings().into_iter().filter_map(with_main);
    // A notebook beside another program is taken for notes, and not for the homework.
    let (notebooks, others): (Vec<_>, Vec<_>) =
        files.partition(|file| notebook::is_notebook(&file.name));
    if others.is_empty() { notebooks } else { others }
}

fn companions(file: &SourceFile, neighbours: &Neighbours) -> Vec<SourceFile> {
    let language = Language::of_file(&file.name);
    language.map_or_else(Vec::new, |language| language.companions_of(file, neighbours))
}

fn folder_of(path: &Path) -> PathBuf {
    path.parent().unwrap_or(Path::new("")).to_owned()
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
