//! Finds text in the output that is no part of the answer: a prompt, a label or a debug print.
//!
//! The strings in the source say what to look for. The output is then checked again without them.

use std::sync::LazyLock;

use harness_base::text;
use harness_languages::{Program, Remark, SourceLine};
use regex::Regex;

use crate::check::Ruling;

/// Each string costs a pass over the output, so only this many are tried.
const MOST_STRINGS: usize = 200;
/// A string is a prompt if the input is read within this many lines after it.
const LINES_TO_READ: usize = 3;
const NOW_RIGHT: &str = "Without it, the answer is right.";

static STRING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#""((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|`([^`]*)`"#));
/// Matches a place in a format string where a value goes, or where a line ends.
static GAP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"%[-+0-9.#]*[hlLz]*[a-zA-Z]|\$?\{[^}]*\}|\\[nrt]"));
static PROMPT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^\W*(please|enter|input|type|give|how many)\b|\?\s*$"));
/// Matches a read of the input, in any of the languages.
static READ: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"cin\s*>>|\b(scanf|getline|fgets|[Rr]ead_?[Ll]ine|ReadString|F?[Ss]can(f|ln)?|next[A-Z]\w*)\(",
    )
});
static DEBUG: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\b(debug|dbg)\b"));

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// A program's wrong output, with a callback that checks whether an edited version of it would
/// pass.
pub struct WrongOutput<'a> {
    pub expected: &'a str,
    pub got: &'a str,
    /// The expected answers of the exercise's visible cases. Text that occurs in them is never
    /// treated as stray.
    pub vocabulary: &'a str,
    /// The exercise allows prompts, and judges only what is printed after the last read.
    pub allows_prompts: bool,
    /// Checks an output as the case does. It gives `None` if the checker fails.
    pub check: &'a dyn Fn(&str) -> Option<Ruling>,
}

/// Literal text from a string in the source, which occurs in the output but in no expected answer.
struct Phrase<'a> {
    words: &'a str,
    place: SourceLine,
    is_prompt: bool,
    is_before_read: bool,
}

pub fn find(program: &Program, output: &WrongOutput) -> Option<Remark> {
    let phrases = phrases(program, output);
    let is_right = |text: &str| (output.check)(text).is_some_and(|it| it.difference.is_none());
    let clues = program.language.clues;

    let before_reads: Vec<_> = phrases.iter().filter(|phrase| phrase.is_before_read).collect();
    if output.allows_prompts
        && !before_reads.is_empty()
        && is_right(&without_words(output.got, &before_reads))
    {
        let advice = format!(
            "it is shown only after the input is typed, so flush it before the read, with {}.",
            clues.flush
        );
        return remark(program, "the prompt", &before_reads, &advice);
    }

    let (prompts, others): (Vec<_>, Vec<_>) = phrases.iter().partition(|phrase| phrase.is_prompt);
    let unprompted = without_words(output.got, &prompts);
    let to_stderr = format!("print it to stderr, with {}.", clues.to_stderr);
    let remove = format!("remove it, or {to_stderr}");
    if !prompts.is_empty() && is_right(&unprompted) {
        return remark(program, "the prompt", &prompts, &format!("{remove} {NOW_RIGHT}"));
    }
    let all = [&prompts[..], &others].concat();
    let name_or_prompt = |name| if prompts.is_empty() { name } else { "the prompt" };
    if !others.is_empty() && is_right(&without_words(&unprompted, &others)) {
        let advice = format!("print only what the exercise asks for. {NOW_RIGHT}");
        return remark(program, name_or_prompt("the text"), &all, &advice);
    }
    if !others.is_empty() && is_right(&without_lines(&unprompted, &others)) {
        let advice = format!("if it is a debug print, {to_stderr} {NOW_RIGHT}");
        return remark(program, name_or_prompt("the line with"), &all, &advice);
    }

    // Removing the phrases did not make the answer right, so it has another fault too. Report only
    // the text that is surely stray: prompts and debug prints.
    let debug: Vec<_> = others.iter().copied().filter(|it| DEBUG.is_match(it.words)).collect();
    let surely_stray = [&prompts[..], &debug].concat();
    if surely_stray.is_empty() {
        return None;
    }
    let complaint = |text: &str| Some((output.check)(text)?.difference.map(|it| it.to_string()));
    let result = match complaint(&without_lines(&unprompted, &debug))? {
        None => NOW_RIGHT.to_owned(),
        // The checker's complaint is the same without the stray text, so that text is not worth
        // reporting.
        Some(same) if complaint(output.got)?.as_ref() == Some(&same) => return None,
        Some(complaint) => format!("Without it, the answer is still wrong: {complaint}."),
    };
    let advice = format!("{remove} {result}");
    remark(program, name_or_prompt("the debug print"), &surely_stray, &advice)
}

/// Quotes the first phrase, which is called `name`, and gives the lines of the others.
fn remark(program: &Program, name: &str, phrases: &[&Phrase], advice: &str) -> Option<Remark> {
    let (first, others) = phrases.split_first()?;
    let mut places: Vec<_> = others.iter().map(|it| &it.place).collect();
    places.retain(|place| place.line != first.place.line);
    places.dedup_by_key(|place| place.line);
    let also = if places.is_empty() {
        String::new()
    } else if first.place.cell.is_some() {
        let cells: Vec<_> = places.iter().map(|place| place.within_file()).collect();
        format!(" (so too in {})", cells.join("; "))
    } else {
        let lines: Vec<_> = places.iter().map(|place| place.line.to_string()).collect();
        format!(" (so too on line {})", lines.join(", "))
    };
    let quoted = text::shorten(first.words, 40);
    // The words are set directly, because `Remark::at` would truncate a text this long.
    let words = format!("{name} `{quoted}`{also} counts as part of the answer; {advice}");
    Some(Remark { words, ..Remark::at("", &first.place, &program.sources)? })
}

fn phrases<'a>(program: &'a Program, output: &WrongOutput) -> Vec<Phrase<'a>> {
    let answers = text::squashed(output.expected) + " " + &text::squashed(output.vocabulary);
    let is_stray = |words: &str, is_prompt: bool| {
        // Text that matches an answer except for letter case or punctuation is an attempt at that
        // answer, and is not stray.
        let is_foreign = match words.contains(char::is_alphabetic) && words.len() > 1 {
            true => !answers.contains(&text::squashed(words)),
            false => is_prompt && !output.expected.contains(words),
        };
        !words.is_empty() && is_foreign && output.got.contains(words)
    };
    let mut found = Vec::new();
    for file in program.sources.all() {
        let lines: Vec<_> = file.text.lines().collect();
        for (index, line) in lines.iter().enumerate() {
            if line.trim_start().starts_with(program.language.comment) {
                continue;
            }
            for string in STRING.captures_iter(line) {
                let Some(content) = string.iter().skip(1).flatten().next() else { continue };
                let before = line[..content.start() - 1].trim_end_matches(['f', ' ']);
                let is_prompt = before.ends_with("input(") || PROMPT.is_match(content.as_str());
                let mut following = lines[index + 1..].iter().take(LINES_TO_READ);
                let is_before_read =
                    READ.is_match(&line[content.end()..]) || following.any(|it| READ.is_match(it));
                for words in GAP.split(content.as_str()).map(str::trim) {
                    if is_stray(words, is_prompt) {
                        let place = SourceLine::of(file, index + 1);
                        found.push(Phrase { words, place, is_prompt, is_before_read });
                    }
                }
            }
        }
    }
    found.truncate(MOST_STRINGS);
    found
}

fn without_words(output: &str, phrases: &[&Phrase]) -> String {
    let mut longest_first = phrases.to_vec();
    longest_first.sort_by_key(|phrase| std::cmp::Reverse(phrase.words.len()));
    let mut rest = output.to_owned();
    for Phrase { words, .. } in longest_first {
        let with_space = format!("{words} ");
        // A line break is removed with the words only where they fill the line.
        let is_whole_line = |line: &str| {
            line.strip_suffix('\n').is_some_and(|line| line == *words || line == with_space)
        };
        let kept = rest.split_inclusive('\n').filter(|line| !is_whole_line(line));
        rest = kept.map(|line| line.replace(&with_space, "").replace(words, "")).collect();
    }
    rest
}

fn without_lines(output: &str, phrases: &[&Phrase]) -> String {
    let is_kept = |line: &&str| phrases.iter().all(|phrase| !line.contains(phrase.words));
    output.split_inclusive('\n').filter(is_kept).collect()
}
