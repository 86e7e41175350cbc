//! Finds a project in a student's folder, and reads the files that `hand_in` takes from it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use harness_base::junk;
use harness_base::path::SlashPath;
use harness_base::platform::Canonical;
use harness_base::text::{self, MIB};

use super::{NotFound, Reach, Submission, SubmittedCode};
use crate::exercise::project::{HandIn, Project, Tree, is_compiled};
use crate::exercise::{Data, Exercise, SPEC};

const MOST_BYTES: u64 = 128 * MIB;
/// The search of a folder is given up after this many files and folders.
const MOST_ENTRIES: usize = 20_000;
/// A project's top folder is looked for at most this many folders down.
const DEEPEST_TOP: usize = 5;

/// The files that a student hands in for a project.
#[derive(Clone, Debug, Default)]
pub struct ProjectFiles {
    pub files: Tree,
    /// Where each file lies on disk, in the order of `files`. It is empty for a course's solution.
    pub paths: Vec<PathBuf>,
    /// The project's top folder on disk.
    pub top: PathBuf,
    /// Sentences for the student about files that were moved or left out.
    pub notes: Vec<String>,
}

impl Submission {
    /// Makes a submission from one of a project's own solutions.
    pub fn of_project(name: &str, files: Tree) -> Self {
        let code = SubmittedCode::Project(ProjectFiles { files, ..ProjectFiles::default() });
        Self { name: name.to_owned(), code, guesses: Vec::new() }
    }

    /// Whether the submission is a project that has exactly the starter's files. Only line ends may
    /// differ, since a task may be to lay out code, or to rename a file.
    pub(super) fn is_project_starter(&self, project: &Project) -> anyhow::Result<bool> {
        let Some(own) = self.project() else { return Ok(false) };
        let starter = project.handed_in(project.starter.clone())?;
        let content = |data: &Data| -> anyhow::Result<Vec<u8>> {
            Ok(data.bytes()?.iter().copied().filter(|byte| *byte != b'\r').collect())
        };
        for (path, data) in &own.files {
            match starter.get(path) {
                Some(given) if content(given)? == content(data)? => {}
                // `setup` writes the statement there.
                None if path == "README.md" => {}
                _ => return Ok(false),
            }
        }
        Ok(!starter.is_empty() && starter.keys().all(|path| own.files.contains_key(path)))
    }

    pub fn project(&self) -> Option<&ProjectFiles> {
        if let SubmittedCode::Project(project) = &self.code { Some(project) } else { None }
    }
}

/// Finds the project that a file belongs to. If the file lies at a path that `hand_in` takes, the
/// files around it belong to the project too. Otherwise it is handed in alone.
pub(super) fn around(exercise: &Exercise, file: &Path) -> Result<Submission, NotFound> {
    let hand_in = &exercise.project().ok_or(NotFound::Nothing)?.hand_in;
    let (mut folder, mut path) = (file.with_file_name(""), own_name(file));
    let (own_folder, name) = (Path::new(".").join(&folder), path.clone());
    for _ in 0..DEEPEST_TOP {
        let here = Path::new(".").join(&folder);
        let is_anchored =
            |pattern: &String| !pattern.starts_with("**") && hand_in.takes_by(pattern, &path);
        let has_landmark = || hand_in.landmarks().any(|known| here.join(known).exists());
        if hand_in.patterns.iter().any(is_anchored) || (hand_in.takes(&path) && has_landmark()) {
            return in_folder(exercise, &here, Reach::Folder, &|_| true);
        }
        path = format!("{}/{path}", own_name(&here.canonical().unwrap_or_default()));
        folder = if folder.file_name().is_some() {
            folder.with_file_name("")
        } else {
            folder.join("..")
        };
    }
    if hand_in.takes(&name) {
        return in_folder(exercise, &own_folder, Reach::Folder, &|_| true);
    }
    among(exercise, &own_folder, &[name])
}

fn own_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Finds the project in a folder. With `Reach::Folder`, the search enters only the folders that
/// `hand_in` leads to, and the one that is named after the exercise. Only the files for which `counts` is true are considered.
pub fn in_folder(
    exercise: &Exercise,
    folder: &Path,
    reach: Reach,
    counts: &dyn Fn(&str) -> bool,
) -> Result<Submission, NotFound> {
    let hand_in = &exercise.project().ok_or(NotFound::Nothing)?.hand_in;
    let own = folder.join(&exercise.id);
    let has_own = own.is_dir() && !own.join(SPEC).exists();
    let enters = |inner: &str| {
        let is_own = has_own && SlashPath::new(inner).split_first().0 == exercise.id;
        reach == Reach::Tree || is_own || hand_in.may_reach(inner)
    };
    let mut names = list(exercise, folder, &enters)?;
    names.retain(|name| counts(name));
    among(exercise, folder, &names)
}

/// Lists the files below a folder, without what tools leave and without the course's exercises.
fn list(
    exercise: &Exercise,
    folder: &Path,
    enters: &dyn Fn(&str) -> bool,
) -> Result<Vec<String>, NotFound> {
    let (mut names, mut waiting, mut seen) = (Vec::new(), vec![String::new()], 0);
    let dot_names: Vec<_> =
        exercise.project().iter().flat_map(|it| it.hand_in.dot_names()).collect();
    let references = format!("reference/{}", exercise.id);
    while let Some(prefix) = waiting.pop() {
        for item in std::fs::read_dir(folder.join(&prefix)).into_iter().flatten().flatten() {
            seen += 1;
            if seen > MOST_ENTRIES {
                return Err(NotFound::Unusable(format!(
                    "{} has more than {MOST_ENTRIES} files; give the project's own folder",
                    folder.display()
                )));
            }
            let (Ok(name), Ok(kind)) = (item.file_name().into_string(), item.file_type()) else {
                continue;
            };
            let is_asked = dot_names.contains(&name.as_str());
            if (junk::is_by_name(&name) && !is_asked) || junk::is_by_mark(&item.path()) {
                continue;
            }
            let path = format!("{prefix}{name}");
            if kind.is_file() {
                names.push(path);
            } else if kind.is_dir()
                && enters(&path)
                && path != references
                && !item.path().join(SPEC).exists()
            {
                waiting.push(path + "/");
            }
        }
    }
    names.sort();
    Ok(names)
}

/// Finds the project among these files of a folder.
pub fn among(exercise: &Exercise, folder: &Path, names: &[String]) -> Result<Submission, NotFound> {
    let project = exercise.project().ok_or(NotFound::Nothing)?;
    let names = without_products(exercise, names);
    let tops = likeliest_tops(&project.hand_in, &names, &exercise.id);
    let mut found = Vec::new();
    for top in &tops {
        let inside: Vec<_> = names.iter().filter_map(|name| name.strip_prefix(top)).collect();
        let files = read(project, &folder.join(top), &inside)?;
        if !files.files.is_empty() {
            found.push((top.trim_end_matches('/'), files));
        }
    }
    let content = |files: &ProjectFiles| format!("{:?}", files.files);
    if found.len() > 1 && found.iter().any(|(_, files)| content(files) != content(&found[0].1)) {
        return Err(NotFound::Several(found.iter().map(|(top, _)| top.to_string()).collect()));
    }
    let (_, files) = found.into_iter().next().ok_or(NotFound::Nothing)?;
    let name = match files.files.keys().next() {
        Some(only) if files.files.len() == 1 => only.clone(),
        _ => text::count(files.files.len(), "file"),
    };
    Ok(Submission { name, code: SubmittedCode::Project(files), guesses: Vec::new() })
}

/// Leaves out the harness's own files, and each folder in which CMake has built. CMake refuses such
/// a folder once it has been moved.
fn without_products<'a>(exercise: &Exercise, names: &'a [String]) -> Vec<&'a str> {
    let built: Vec<_> = names.iter().filter_map(|it| it.strip_suffix("CMakeCache.txt")).collect();
    let is_source_folder = |folder: &str| names.contains(&format!("{folder}CMakeLists.txt"));
    let built: Vec<_> = built.into_iter().filter(|folder| !is_source_folder(folder)).collect();
    let saved_cases = format!("{}.cases.toml", exercise.id);
    let is_product = |name: &str| {
        ["CMakeCache.txt", "harness-progress.toml", &saved_cases]
            .contains(&SlashPath::new(name).file_name())
            || built.iter().any(|folder| !folder.is_empty() && name.starts_with(folder))
    };
    names.iter().map(String::as_str).filter(|name| !is_product(name)).collect()
}

/// Returns the folders that could be the project's top, each with a final `/` unless it is empty.
/// A folder is judged by how many of the expected files and patterns fit below it. The result is
/// the least deep of those that fit more than half as well as the best.
fn likeliest_tops(hand_in: &HandIn, names: &[&str], id: &str) -> Vec<String> {
    let landmarks: BTreeSet<_> = hand_in.landmarks().map(String::as_str).collect();
    let anchored = || hand_in.patterns.iter().filter(|pattern| !pattern.starts_with("**"));
    let mut signs: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    let mut has_work = BTreeSet::new();
    for name in names {
        let starts = name.match_indices('/').map(|(slash, _)| slash + 1).take(DEEPEST_TOP);
        for (top, path) in std::iter::once(0).chain(starts).map(|start| name.split_at(start)) {
            let fitting = anchored().filter(|pattern| hand_in.takes_by(pattern, path));
            let found = fitting.map(String::as_str).chain(landmarks.get(path).copied());
            signs.entry(top).or_default().extend(found);
            if hand_in.takes(path) {
                has_work.insert(top);
            }
        }
    }
    // A folder that has only the course's files may be a handout, beside the student's work.
    signs.retain(|top, _| has_work.contains(top));
    let best = signs.values().map(BTreeSet::len).max().unwrap_or(0);
    if best == 0 {
        let is_named = |top: &&&str| SlashPath::new(top).file_name() == id;
        let named = signs.keys().find(is_named).map(ToString::to_string);
        return vec![named.unwrap_or_else(|| wrapper(hand_in, names))];
    }
    signs.retain(|_, found| 2 * found.len() > best);
    let depth = |top: &str| top.matches('/').count();
    let least = signs.keys().map(|top| depth(top)).min();
    signs.into_keys().filter(|top| Some(depth(top)) == least).map(str::to_owned).collect()
}

/// Returns the folder that holds all the files. If `hand_in` takes files at any depth, the folders
/// may be part of the project, so only an archive's name is passed over.
fn wrapper(hand_in: &HandIn, names: &[&str]) -> String {
    let shared = names.iter().copied().reduce(|a, b| &a[..text::common_start(a, b)]);
    let shared = shared.unwrap_or_default();
    let end = if hand_in.patterns.iter().any(|pattern| pattern.starts_with("**")) {
        let archives = [".zip/", ".tar/", ".tgz/", ".gz/"].into_iter();
        archives.filter_map(|ending| Some(shared.rfind(ending)? + ending.len())).max()
    } else {
        shared.rfind('/').map(|slash| slash + 1)
    };
    shared[..end.unwrap_or(0)].to_owned()
}

/// Reads the student's files. `names` are the paths of all the files below `top`.
fn read(project: &Project, top: &Path, names: &[&str]) -> Result<ProjectFiles, NotFound> {
    let hand_in = &project.hand_in;
    let mut notes = Vec::new();
    let (taken, mut spare): (Vec<&str>, Vec<&str>) = names.iter().partition(|it| hand_in.takes(it));
    let mut places: BTreeMap<_, _> = taken.iter().map(|name| (name.to_string(), *name)).collect();
    let landmarks: BTreeSet<_> = hand_in.landmarks().map(String::as_str).collect();
    spare.retain(|name| !landmarks.contains(name));
    for name in spare.extract_if(.., |name| hand_in.is_reserved(name)) {
        notes.push(format!("{name} was left out, since the course's own settings are used."));
    }
    for (name, place) in misplaced(project, &spare, &taken) {
        notes.push(if hand_in.names(&place) || project.starter.contains_key(&place) {
            format!("The exercise asks for {place}, so {name} was used as that file.")
        } else {
            format!("{name} was put at {place}, where the exercise looks for such files.")
        });
        places.insert(place, name);
    }
    for name in spare.iter().filter(|name| !places.values().any(|used| used == *name)) {
        let is_original = |used: &&&str| {
            SlashPath::new(used).folder().as_str() == SlashPath::new(name).folder().as_str()
                && original_name(used) == original_name(name)
        };
        notes.extend(
            taken.iter().find(is_original).map(|used| format!("{used} was used, and not {name}.")),
        );
    }

    let mut found = ProjectFiles { top: top.to_owned(), ..ProjectFiles::default() };
    let mut total = 0;
    for (place, name) in places {
        let path = top.join(name);
        let bytes = text::read_bytes(&path, MOST_BYTES)
            .map_err(|error| NotFound::Unusable(format!("{error:#}")))?;
        if is_compiled(&place, &bytes) && !hand_in.names(&place) {
            continue;
        }
        total += bytes.len() as u64;
        if total > MOST_BYTES {
            return Err(NotFound::Unusable(format!(
                "the project is larger than the limit of {}; remove the files that it does not need",
                text::size(MOST_BYTES)
            )));
        }
        found.files.insert(place, Data::new(bytes));
        found.paths.push(path);
    }
    for pattern in &hand_in.patterns {
        if !found.files.keys().any(|path| hand_in.takes_by(pattern, path)) {
            notes.push(format!("The exercise asks for {pattern}, but there is no such file."));
        }
    }
    Ok(ProjectFiles { notes, ..found })
}

/// Pairs files that no pattern takes with the paths that they seem to be meant for. A course system
/// may drop the folders of an upload, a browser may number a copy, and a student may change the
/// case of a name.
fn misplaced<'a>(project: &Project, spare: &[&'a str], taken: &[&str]) -> Vec<(&'a str, String)> {
    let hand_in = &project.hand_in;
    let literals = hand_in.patterns.iter().filter(|pattern| HandIn::is_literal(pattern));
    let is_absent = |pattern: &&String| !taken.iter().any(|path| hand_in.takes_by(pattern, path));
    let of_starter = project.starter.keys().filter(|path| hand_in.takes(path));
    let wanted: BTreeSet<_> = literals.chain(of_starter).filter(is_absent).collect();
    // A pattern that takes any name, such as `bin/*`, is no sign of where a file belongs.
    let telling = hand_in.patterns.iter().filter(|pattern| !pattern.ends_with('*'));
    let unmatched: Vec<_> = telling.filter(is_absent).collect();
    let mut namesakes = BTreeMap::new();
    spare.iter().for_each(|path| *namesakes.entry(original_name(path)).or_insert(0) += 1);
    let mut moves = Vec::new();
    for &name in spare {
        let is_only = namesakes[&original_name(name)] == 1;
        let mut places: Vec<_> = wanted
            .iter()
            .filter(|path| original_name(path) == original_name(name))
            .map(ToString::to_string)
            .collect();
        if places.is_empty() && !SlashPath::new(name).is_in_subfolder() {
            for pattern in &unmatched {
                let folder = SlashPath::new(pattern).folder();
                let place = folder.join(name);
                if HandIn::is_literal(folder.as_str()) && hand_in.takes_by(pattern, &place) {
                    places.push(place);
                }
            }
        }
        if let ([place], true) = (&places[..], is_only) {
            moves.push((name, place.clone()));
        }
    }
    // If one file is asked for and one of its kind is handed in, its name does not matter.
    if let ([name], [pattern], true) = (spare, &hand_in.patterns[..], moves.is_empty())
        && wanted.contains(pattern)
        && SlashPath::new(name).extension() == SlashPath::new(pattern).extension()
    {
        moves.push((name, pattern.clone()));
    }
    moves
}

/// Returns a file's name in lower case, without its folder and without the number that a browser
/// gives to a second copy, as in `queens (1).py`.
pub fn original_name(path: &str) -> String {
    let name = SlashPath::new(path).file_name().to_lowercase();
    if let Some((stem, rest)) = name.rsplit_once('(')
        && let Some((count, ending)) = rest.split_once(')')
        && !count.is_empty()
        && count.bytes().all(|byte| byte.is_ascii_digit())
    {
        return format!("{}{ending}", stem.trim_end());
    }
    name
}
