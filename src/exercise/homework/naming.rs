//! Reads the name of a sample file: whether it holds an input or an output, and which sample it
//! belongs to.
//!
//! A path is split into words, so that `tests/Input1.txt` is `tests input 1`. The words that say
//! "input" or "output" give the file's role. Two files with the same other words are one sample.

use harness_base::path::SlashPath;
use harness_base::text;

const INPUT_WORDS: &[&str] = &["in", "inp", "input", "stdin"];
const OUTPUT_WORDS: &[&str] = &["out", "output", "stdout"];
const ANSWER_WORDS: &[&str] = &["ans", "answer", "answers", "expect", "expected", "correct"];
/// File extensions that mark an expected output, as in `1.ok`. These words do not count elsewhere
/// in a name, where they often mean something else.
const ANSWER_EXTENSIONS: &[&str] = &["a", "ok", "sol", "exp"];
/// File extensions that do not tell whether a file is an input or an output.
const TEXT_EXTENSIONS: &[&str] = &["txt", "dat"];
/// These words say that a file is a sample, but not for which program.
const GENERAL_WORDS: &[&str] = &["test", "sample", "example", "case", "testcase", "data", "public"];
/// Build tools keep files with these names and the extension `.in`.
const BUILD_FILES: &[&str] = &["makefile", "manifest", "requirements", "configure", "doxyfile"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SampleRole {
    /// The name gives no role, as with `test1.txt`. The file is taken as an input if there is a
    /// matching output file.
    Unsaid,
    Input,
    /// The name says "output". Students also give such names to what their program printed.
    Output,
    /// The name says that this is the right output, so it is preferred to an `Output`.
    Answer,
}

#[derive(Clone, Debug)]
pub struct SampleFile {
    /// The path from the folder that was searched, with `/` between its parts.
    pub path: String,
    pub role: SampleRole,
    /// Whether the extension gives the role, as in `1.in`, and not a word, as in `input1.txt`.
    pub is_by_extension: bool,
    /// The words of the path, without those that mean "input" or "output". An input and its
    /// expected output are paired by this key.
    pub key: Vec<String>,
}

impl SampleFile {
    /// Returns `None` if a file of this name cannot be part of a sample.
    pub fn named(path: &str) -> Option<Self> {
        let rest = match split_extension(path) {
            Some((stem, extension)) if TEXT_EXTENSIONS.contains(&extension.as_str()) => stem,
            _ => path,
        };
        let has_text_extension = rest.len() < path.len();
        let (stem, by_extension) = match split_extension(rest) {
            Some((stem, extension)) => match role_of_extension(&extension) {
                Some(role) => (stem, Some(role)),
                None if has_text_extension || is_number(&extension) => (rest, None),
                None => return None,
            },
            None => (rest, None),
        };
        let is_library = rest.ends_with(".a") && !is_number(SlashPath::new(stem).file_name());
        if is_library || by_extension == Some(SampleRole::Input) && is_build_file(stem) {
            return None;
        }
        let (of_role, key): (Vec<_>, Vec<_>) =
            words(stem).into_iter().partition(|word| role_of_word(word).is_some());
        let by_words = of_role.iter().filter_map(|word| role_of_word(word)).max();
        let role = match (by_extension, by_words) {
            (Some(SampleRole::Output), Some(SampleRole::Answer)) => SampleRole::Answer,
            (Some(role), _) | (None, Some(role)) => role,
            (None, None) => SampleRole::Unsaid,
        };
        Some(Self { path: path.to_owned(), role, is_by_extension: by_extension.is_some(), key })
    }

    /// Returns the path without the extensions that say what the file holds.
    pub fn stem(&self) -> &str {
        let mut stem = self.path.as_str();
        while let Some((shorter, extension)) = split_extension(stem)
            && (TEXT_EXTENSIONS.contains(&extension.as_str())
                || role_of_extension(&extension).is_some())
        {
            stem = shorter;
        }
        stem
    }

    /// Whether the file is named after `program`, which is the stem of a source file. For example,
    /// `total2.in` and `tests/total/2.in` are named after `total`.
    pub fn is_named_after(&self, program: &str) -> bool {
        let start = self.key.iter().take_while(|word| is_general(word)).count();
        let is_general_name = words(program).iter().all(|word| is_general(word));
        !is_general_name && (0..=start).any(|at| starts_with_name(&self.key[at..], program))
    }

    /// Whether the name leaves no doubt that the file is meant as a sample. A lone `input.txt` or
    /// `my_output.txt` may be left from a run by hand.
    pub fn is_surely_a_sample(&self, program: &str) -> bool {
        let is_numbered = self.key.iter().any(|word| is_number(word));
        let is_plain = self.key.iter().all(|word| is_number(word) || is_general(word));
        match self.role {
            SampleRole::Unsaid => false,
            SampleRole::Input | SampleRole::Answer if self.is_by_extension => true,
            _ => is_numbered && (is_plain || self.is_named_after(program)),
        }
    }

    /// Whether the two paths differ only in their digits, as `test1.txt` and `test2.txt` do.
    pub fn is_in_series_with(&self, other: &Self) -> bool {
        let without_digits = |path: &str| path.replace(|c: char| c.is_ascii_digit(), "");
        without_digits(&self.path) == without_digits(&other.path)
    }

    /// Returns the usual name of the file that pairs with this file, such as `1.out` for `1.in`.
    pub fn usual_partner(&self) -> String {
        let stem = self.stem();
        if self.role != SampleRole::Input {
            let renamed = self.path.replace("output", "input");
            let is_renamed = renamed != self.path && self.role == SampleRole::Output;
            return if is_renamed { renamed } else { format!("{}.in", without_role(stem)) };
        }
        let renamed = self.path.replace("input", "output");
        if renamed != self.path && !self.is_by_extension { renamed } else { format!("{stem}.out") }
    }
}

/// Whether a folder of this name may hold the samples of `program`, which is the stem of a source
/// file.
pub fn is_sample_folder(name: &str, program: &str) -> bool {
    let mut own = words(name);
    own.retain(|word| !is_general(word) && role_of_word(word).is_none());
    own.is_empty() || own.concat() == words(program).concat()
}

/// Whether `longer` is `shorter` followed by a number, as with `total2` and `total`. Two files with
/// such names are treated as versions of one program.
pub fn is_numbered_version(longer: &str, shorter: &str) -> bool {
    let mut own = words(longer);
    own.pop_if(|word| is_number(word)).is_some() && own == words(shorter)
}

fn without_role(stem: &str) -> String {
    let stem = SlashPath::new(stem);
    let mut own = words(stem.file_name());
    own.retain(|word| role_of_word(word).is_none());
    stem.folder().join(&if own.is_empty() { "input".to_owned() } else { own.join("_") })
}

fn starts_with_name(key: &[String], name: &str) -> bool {
    let wanted = words(name);
    let is_joined = |count: usize| {
        // Numbers are never joined, since `hw1_2` is not named after `hw12`.
        let joins_numbers = key[..count].windows(2).any(|pair| pair.iter().all(|w| is_number(w)));
        !joins_numbers && key[..count].concat() == wanted.concat()
    };
    !wanted.is_empty() && (key.starts_with(&wanted) || (1..=key.len()).any(is_joined))
}

/// Splits a name into runs of letters and runs of digits, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = text::snake_case(name);
    for word in ["input", "output"] {
        spaced = spaced.replace(&format!("{word}s"), word).replace(word, &format!("_{word}_"));
    }
    let letters: Vec<char> = spaced.chars().collect();
    let runs = letters.chunk_by(|a, b| {
        a.is_alphanumeric() && b.is_alphanumeric() && a.is_ascii_digit() == b.is_ascii_digit()
    });
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

fn split_extension(path: &str) -> Option<(&str, String)> {
    let (_, extension) = SlashPath::new(path).file_name().rsplit_once('.')?;
    Some((&path[..path.len() - extension.len() - 1], extension.to_lowercase()))
}

fn role_of_extension(extension: &str) -> Option<SampleRole> {
    if ANSWER_EXTENSIONS.contains(&extension) {
        return Some(SampleRole::Answer);
    }
    role_of_word(extension)
}

fn role_of_word(word: &str) -> Option<SampleRole> {
    let roles = [
        (INPUT_WORDS, SampleRole::Input),
        (OUTPUT_WORDS, SampleRole::Output),
        (ANSWER_WORDS, SampleRole::Answer),
    ];
    roles.into_iter().find(|(words, _)| words.contains(&word)).map(|(_, role)| role)
}

/// Whether `stem`, with `.in` after it, is a build tool's file, such as `config.h.in`.
fn is_build_file(stem: &str) -> bool {
    let name = SlashPath::new(stem).file_name().to_lowercase();
    let is_template = split_extension(&name).is_some_and(|(_, extension)| {
        ["h", "hpp", "pc", "cmake", "sh"].contains(&extension.as_str())
    });
    is_template || BUILD_FILES.iter().any(|known| name.starts_with(known))
}

fn is_general(word: &str) -> bool {
    GENERAL_WORDS.contains(&word.strip_suffix('s').unwrap_or(word))
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(path: &str) -> SampleFile {
        SampleFile::named(path).unwrap_or_else(|| panic!("{path} is no sample"))
    }

    #[test]
    fn the_usual_namings_pair_up() {
        for (input, output) in [
            ("1.in", "1.out"),
            ("1.IN", "1.ANS"),
            ("input1.txt", "output1.txt"),
            ("in1.txt", "out1.txt"),
            ("1.in.txt", "1.out.txt"),
            ("input.txt", "expected_output.txt"),
            ("sample-input-2.txt", "sample-output-2.txt"),
            ("SampleInput2.txt", "SampleOutput2.txt"),
            ("sampleinput2.txt", "sampleoutput2.txt"),
            ("test3_input.txt", "test3_expected.txt"),
            ("input/input00.txt", "output/output00.txt"),
            ("tests/inputs/7.txt", "tests/outputs/7.txt"),
            ("tests/a/input.txt", "tests/a/answer.txt"),
            ("sum.in.4", "sum.out.4"),
            ("in_range.in", "in_range.ok"),
            ("test1.txt", "test1.out"),
            ("01", "01.a"),
        ] {
            let (input, output) = (file(input), file(output));
            assert!(
                input.role <= SampleRole::Input && output.role >= SampleRole::Output,
                "{input:?}"
            );
            assert_eq!(input.key, output.key);
        }
    }

    #[test]
    fn the_partner_that_is_suggested_is_one() {
        for path in ["2.in", "tests/2.ans", "input2.txt", "output2.txt", "in2.txt", "expected2.txt"]
        {
            let (own, partner) = (file(path), file(&file(path).usual_partner()));
            assert_eq!(own.key, partner.key, "{path}");
            assert_ne!(own.role == SampleRole::Input, partner.role == SampleRole::Input, "{path}");
        }
    }

    #[test]
    fn other_files_are_no_samples() {
        for path in
            ["input.py", "output.pdf", "Makefile.in", "config.h.in", "Input1.class", "libsum.a"]
        {
            assert!(SampleFile::named(path).is_none(), "{path}");
        }
    }

    #[test]
    fn a_sample_is_named_after_a_program_only_by_whole_words() {
        for (path, program, is_named) in [
            ("total2.in", "total", true),
            ("tests/total/2.in", "Total", true),
            ("sum_digits_input1.txt", "SumDigits", true),
            ("test_hw1_2.in", "hw1", true),
            ("hw1_2.in", "hw12", false),
            ("hw10.in", "hw1", false),
            ("totals1.in", "total", false),
            ("test1.in", "test", false),
        ] {
            assert_eq!(file(path).is_named_after(program), is_named, "{path} {program}");
        }
    }
}
