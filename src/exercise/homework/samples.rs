//! Finds the sample files in a folder, and pairs each input with its expected output.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use harness_base::junk;
use walkdir::{DirEntry, WalkDir};

use super::naming::{self, SampleFile, SampleRole};
use crate::exercise::order::natural_order;

/// The greatest depth at which samples are looked for. `tests/total/1/input.txt` is at depth 4.
const MAX_DEPTH: usize = 4;

pub struct SamplePair {
    pub input: SampleFile,
    pub output: SampleFile,
}

#[derive(Default)]
pub struct Paired {
    /// The samples in the order of their numbers.
    pub samples: Vec<SamplePair>,
    /// The inputs that have no output, and the outputs that have no input.
    pub unpaired: Vec<SampleFile>,
    /// Two files that are both named as the input, or both as the output, of the same sample.
    pub rivals: Option<[String; 2]>,
}

/// Lists the files that may be samples: those in `folder`, and those below a subfolder with a name
/// such as `tests`. `program` is the stem of the program's file.
pub fn list(folder: &Path, program: &str) -> Vec<SampleFile> {
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        match entry.depth() {
            0 => true,
            _ if junk::is_by_name(&name) => false,
            1 if entry.file_type().is_dir() => naming::is_sample_folder(&name, program),
            _ => true,
        }
    };
    let walk = WalkDir::new(Path::new(".").join(folder)).max_depth(MAX_DEPTH).follow_links(true);
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(is_searched).flatten() {
        let mut parts: Vec<_> = entry.path().iter().rev().take(entry.depth()).collect();
        parts.reverse();
        let parts: Vec<_> = parts.iter().map(|part| part.to_string_lossy()).collect();
        if entry.file_type().is_file()
            && let Some(file) = SampleFile::named(&parts.join("/"))
            && !is_binary(entry.path())
        {
            files.push(file);
        }
    }
    files.sort_by_cached_key(|file| natural_order(&file.path));
    files
}

pub fn pair(files: Vec<SampleFile>) -> Paired {
    let mut by_key: BTreeMap<Vec<String>, Vec<SampleFile>> = BTreeMap::new();
    for file in files {
        by_key.entry(file.key.clone()).or_default().push(file);
    }
    let mut paired = Paired::default();
    for files in by_key.into_values() {
        if files.iter().filter(|file| file.role == SampleRole::Input).count() < 2 {
            paired.add(files);
            continue;
        }
        // `1.in` and `input1.txt` have the same key, but each goes with an output of its own style.
        let (by_extension, by_word) = files.into_iter().partition(|file| file.is_by_extension);
        paired.add(by_extension);
        paired.add(by_word);
    }
    // An unpaired `test2.txt` counts as an input if `test1.txt` is a sample's input. Otherwise it
    // is ignored, as an unrelated file.
    let samples = &paired.samples;
    for lone in paired.unpaired.iter_mut().filter(|lone| lone.role == SampleRole::Unsaid) {
        if samples.iter().any(|sample| sample.input.is_in_series_with(lone)) {
            lone.role = SampleRole::Input;
        }
    }
    paired.unpaired.retain(|lone| lone.role != SampleRole::Unsaid);
    paired.samples.sort_by_cached_key(|sample| natural_order(&sample.input.path));
    paired
}

impl Paired {
    /// Adds the files of one sample.
    fn add(&mut self, files: Vec<SampleFile>) {
        let (inputs, outputs): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| file.role <= SampleRole::Input);
        let (inputs, outputs) = (plainest(inputs), plainest(outputs));
        match (inputs.first(), outputs.first()) {
            (Some(input), Some(output)) => {
                for half in [&inputs, &outputs] {
                    if let [first, second, ..] = half.as_slice() {
                        self.rivals.get_or_insert([first.path.clone(), second.path.clone()]);
                    }
                }
                self.samples.push(SamplePair { input: input.clone(), output: output.clone() });
            }
            (Some(lone), None) | (None, Some(lone)) => self.unpaired.push(lone.clone()),
            (None, None) => {}
        }
    }
}

/// Keeps only the files with the most explicit role: `Input` rather than `Unsaid`, and `Answer`
/// rather than `Output`.
fn plainest(mut files: Vec<SampleFile>) -> Vec<SampleFile> {
    let best = files.iter().map(|file| file.role).max();
    files.retain(|file| Some(file.role) == best);
    files
}

/// Whether a file that is named like a sample, such as `a.out`, is really a compiled program. An
/// executable has four zero bytes in a row near its start. Text does not, even in UTF-16.
fn is_binary(path: &Path) -> bool {
    if path.extension().is_some_and(|extension| extension != "out") {
        return false;
    }
    let mut start = Vec::new();
    let was_read = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok();
    was_read && start.windows(4).any(|bytes| bytes == [0; 4])
}
