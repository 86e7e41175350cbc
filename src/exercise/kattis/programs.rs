//! Reads a package's programs. Each program is one file or a whole folder.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use harness_base::path::SlashPath;
use harness_base::source::{self, SourceFile, Sources};
use harness_base::text::{self, GuessLog};
use harness_languages::{Buildable, Language, Program};
use walkdir::WalkDir;

use super::config::{Constants, Metadata};
use super::entries;
use crate::exercise::folder::file_name;

const HEADERS: [&str; 6] = ["h", "hh", "hpp", "hxx", "inc", "tcc"];
/// Each pair is a language's name in Kattis packages, such as `python3`, and its id in the harness,
/// such as `python`.
const CODES: [(&str, &str); 7] = [
    ("cpp", "cpp"),
    ("c", "c"),
    ("java", "java"),
    ("python3", "python"),
    ("go", "go"),
    ("rust", "rust"),
    ("javascript", "javascript"),
];
/// The extensions of languages that the harness lacks, and their names for messages.
const FOREIGN: [(&str, &str); 15] = [
    ("py2", "Python 2"),
    ("kt", "Kotlin"),
    ("cs", "C#"),
    ("hs", "Haskell"),
    ("rb", "Ruby"),
    ("php", "PHP"),
    ("pl", "Prolog"),
    ("scala", "Scala"),
    ("ml", "OCaml"),
    ("lisp", "Common Lisp"),
    ("sh", "Bash"),
    ("pas", "Pascal"),
    ("m", "Objective-C"),
    ("ts", "TypeScript"),
    ("swift", "Swift"),
];

/// The language and the main file of a program, if `submissions.yaml` gives them.
#[derive(Clone, Default)]
pub struct DeclaredProgram {
    pub language: Option<String>,
    pub entrypoint: Option<String>,
}

/// A program, or the name of its language if the harness does not support that language.
pub type ProgramOrLanguage = Result<Program, String>;

pub fn load(
    path: &Path,
    declared: &DeclaredProgram,
    constants: &Constants,
    log: &GuessLog,
) -> Result<ProgramOrLanguage> {
    let mut files =
        files(path, constants, log, |name| language_of(name).is_some() || is_header(name))?;
    let is_python2 = |file: &SourceFile| {
        file.text
            .lines()
            .next()
            .is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
    };
    let language = match &declared.language {
        Some(code) => by_code(code),
        None if files.iter().any(is_python2) => return Ok(Err("Python 2".to_owned())),
        // A folder with both C and C++ files is built as C++.
        None => (files.iter().filter_map(|file| language_of(&file.name)))
            .min_by_key(|language| language.id == "c"),
    };
    let Some(language) = language else {
        return Ok(Err(declared.language.clone().unwrap_or_else(|| foreign_language(path))));
    };
    let main = main_file(language, &files, declared.entrypoint.as_deref())?;
    let mut main = files.remove(main);
    if Language::of_file(&main.name) != Some(language) {
        main.name = format!("{}.{}", main.name, language.extensions[0]);
    }
    Ok(Ok(Program { language, sources: Sources { main, others: files } }))
}

/// Reads the output validator. The program is `folder` itself, or its only subfolder.
pub fn validator(folder: &Path, constants: &Constants, log: &GuessLog) -> Result<Buildable> {
    let inside = entries(folder)?;
    let is_source = |path: &&std::path::PathBuf| {
        let name = file_name(path);
        path.is_file()
            && (language_of(&name).is_some() || harness_languages::SCRIPTS.contains(&name.as_str()))
    };
    let folders: Vec<_> = inside.iter().filter(|path| path.is_dir()).collect();
    let folder = match (inside.iter().find(is_source), folders.as_slice()) {
        (None, [only]) => only,
        (None, [_, _, ..]) => return super::unsupported("several output validators"),
        _ => folder,
    };
    if let Some(script) =
        harness_languages::SCRIPTS.iter().find(|script| folder.join(script).is_file())
    {
        let mut others = files(folder, constants, log, |_| true)?;
        let main = others.iter().position(|file| file.name == *script);
        let main = others.remove(main.with_context(|| format!("`{script}` is not a script"))?);
        return Ok(Buildable::Scripts(Sources { main, others }));
    }
    load(folder, &DeclaredProgram::default(), constants, log)?
        .map(Buildable::Program)
        .or_else(|language| super::unsupported(&format!("an output validator in {language}")))
}

/// Returns the languages that submissions may use, and the files of `include/` that are built with
/// them.
pub fn included(
    folder: &Path,
    metadata: &Metadata,
    log: &GuessLog,
    warnings: &mut Vec<String>,
) -> Result<(Vec<&'static Language>, Vec<SourceFile>)> {
    let allowed = &metadata.languages;
    let (mut languages, mut support) = (Vec::new(), Vec::<SourceFile>::new());
    for (code, id) in CODES {
        if !(allowed.0.is_empty() || allowed.has("all") || allowed.has(code)) {
            continue;
        }
        let language = Language::by_id(id)?;
        let places = [code, "default"].map(|name| folder.join("include").join(name));
        let own = match places.iter().find(|place| place.is_dir()) {
            Some(place) => files(place, &metadata.constants, log, |_| true)?,
            None => Vec::new(),
        };
        let clashes = |file: &SourceFile| {
            support.iter().any(|other| other.name == file.name && other.text != file.text)
        };
        match own.iter().find(|file| clashes(file) || !can_include(language, file)) {
            Some(file) => warnings.push(format!(
                "{} is not offered, as the harness cannot supply the included file {} to it",
                language.name, file.name
            )),
            None => {
                languages.push(language);
                support.retain(|file| !own.contains(file));
                support.extend(own);
            }
        }
    }
    ensure!(
        !languages.is_empty(),
        "its `languages` and include/ leave no language that the harness supports"
    );
    Ok((languages, support))
}

/// Whether the harness supports this file from a package's `include/` folder. The harness can
/// compile an included file with a submission. It cannot provide the file as data at run time, or
/// run it as the main program.
fn can_include(language: &Language, file: &SourceFile) -> bool {
    language.takes(&file.name) && (!language.headers.is_empty() || !is_default_entry(&file.name))
}

fn main_file(language: &Language, files: &[SourceFile], entrypoint: Option<&str>) -> Result<usize> {
    let matching = |wanted: &dyn Fn(&SourceFile) -> bool| -> Vec<usize> {
        let is_main = |file: &SourceFile| !is_header(&file.name) && wanted(file);
        (0..files.len()).filter(|&index| is_main(&files[index])).collect()
    };
    let is_named = |file: &SourceFile| match entrypoint {
        Some(entry) => {
            file.name == entry || file.name == format!("{}.java", entry.replace('.', "/"))
        }
        None => is_default_entry(&file.name),
    };
    let has_entry = |file: &SourceFile| (language.has_entry)(file, None);
    let ways: [&dyn Fn(&SourceFile) -> bool; 3] = [&|_| true, &is_named, &has_entry];
    match ways.into_iter().map(matching).find(|found| found.len() == 1) {
        Some(found) => Ok(found[0]),
        None => bail!("cannot tell which is the main file; name it {}", language.file_name("main")),
    }
}

/// Reads the text files at or below `path` whose names are `wanted`. Symbolic links are followed,
/// even out of the package.
fn files(
    path: &Path,
    constants: &Constants,
    log: &GuessLog,
    wanted: fn(&str) -> bool,
) -> Result<Vec<SourceFile>> {
    let base = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let is_visible = |item: &walkdir::DirEntry| !file_name(item.path()).starts_with('.');
    let mut files = Vec::new();
    for item in walk.filter_entry(is_visible) {
        let item = item?;
        let name = item.path().strip_prefix(base)?.to_string_lossy().into_owned();
        if item.file_type().is_file() && wanted(&name) {
            let most = 16 * source::MAX_FILE_BYTES;
            // A compiled program may lie among the sources.
            if !text::decode(&text::read_bytes(item.path(), most)?).contains('\0') {
                let text = constants.applied_to(&log.read(item.path(), most)?);
                files.push(SourceFile { name, text });
            }
        }
    }
    Ok(files)
}

fn by_code(code: &str) -> Option<&'static Language> {
    CODES.iter().find(|(own, _)| *own == code).and_then(|(_, id)| Language::by_id(id).ok())
}

fn language_of(name: &str) -> Option<&'static Language> {
    if name.ends_with(".C") { by_code("cpp") } else { Language::of_file(name) }
}

fn foreign_language(path: &Path) -> String {
    let files = WalkDir::new(path).sort_by_file_name().into_iter().flatten();
    let mut extensions = files.map(|item| SlashPath::new(&file_name(item.path())).extension());
    let known = extensions.find_map(|own| FOREIGN.iter().find(|(extension, _)| *extension == own));
    known.map_or("an unknown language", |(_, name)| name).to_owned()
}

fn is_header(name: &str) -> bool {
    HEADERS.contains(&SlashPath::new(name).extension().as_str())
}

fn is_default_entry(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(stem, _)| ["main", "Main", "__main__"].contains(&stem))
}
