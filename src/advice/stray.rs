//! Text in the output that is no part of the answer: a prompt, a label or a debug print. It is found
//! by the strings in the source, and the rest of the output is judged again without it.

use std::sync::LazyLock;

use harness_base::text;
use harness_languages::{Program, Remark, SourceLine};
use regex::Regex;

use crate::check::Difference;

/// Each costs a pass over the output.
const MOST_STRINGS: usize = 200;

static STRING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#""((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|`([^`]*)`"#));
/// Where a value goes in a format, or a line ends.
static GAP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"%[-+0-9.#]*[hlLz]*[a-zA-Z]|\$?\{[^}]*\}|\\[nrt]"));
static PROMPT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^\W*(please|enter|input|type|give|how many)\b|\?\s*$"));
static DEBUG: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\b(debug|dbg)\b"));

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// The fixed words of a string in the source, which the output has and the answer has not.
struct Phrase<'a> {
    words: &'a str,
    place: SourceLine,
    is_prompt: bool,
}

/// `judge` gives what is wrong with an output, if anything.
pub fn find(
    program: &Program,
    (expected, got): (&str, &str),
    judge: impl Fn(&str) -> Option<Option<Difference>>,
) -> Option<Remark> {
    let phrases = phrases(program, expected, got);
    let (prompts, others): (Vec<_>, Vec<_>) = phrases.iter().partition(|phrase| phrase.is_prompt);
    let unprompted = without_words(got, &prompts);
    let is_right = |output: &str| judge(output) == Some(None);
    let to_stderr = format!("print it to stderr, with {}", program.language.clues.to_stderr);
    let right = "Without it, the answer is right.";
    let remark = |phrases: &[&Phrase], kind: &str, advice: &str, verdict: &str| {
        let (first, more) = phrases.split_first()?;
        let mut lines: Vec<_> = more
            .iter()
            .map(|it| it.place.line)
            .filter(|it| *it != first.place.line)
            .map(|it| it.to_string())
            .collect();
        lines.dedup();
        let also = if lines.is_empty() {
            String::new()
        } else {
            format!(" (so too on line {})", lines.join(", "))
        };
        let quoted = text::shorten(first.words, 40);
        let words =
            format!("{kind} `{quoted}`{also} counts as part of the answer; {advice}. {verdict}");
        let found = Remark::at("", &first.place, &program.sources)?;
        Some(Remark { words, ..found })
    };
    let remove = format!("remove it, or {to_stderr}");
    if !prompts.is_empty() && is_right(&unprompted) {
        return remark(&prompts, "the prompt", &remove, right);
    }
    let all: Vec<_> = prompts.iter().chain(&others).copied().collect();
    let kind = |plain| if prompts.is_empty() { plain } else { "the prompt" };
    if !others.is_empty() && is_right(&without_words(&unprompted, &others)) {
        return remark(&all, kind("the text"), "print only what the exercise asks for", right);
    }
    if !others.is_empty() && is_right(&without_lines(&unprompted, &others)) {
        return remark(
            &all,
            kind("the line with"),
            &format!("if it is a debug print, {to_stderr}"),
            right,
        );
    }
    // The answer is wrong anyway, so only what is surely stray is named.
    let debug: Vec<_> = others.iter().copied().filter(|it| DEBUG.is_match(it.words)).collect();
    let sure: Vec<_> = prompts.iter().chain(&debug).copied().collect();
    sure.first()?;
    let verdict = match judge(&without_lines(&unprompted, &debug))? {
        None => right.to_owned(),
        Some(difference) => format!("Without it, the answer is still wrong: {difference}."),
    };
    remark(&sure, kind("the debug print"), &remove, &verdict)
}

fn phrases<'a>(program: &'a Program, expected: &str, got: &str) -> Vec<Phrase<'a>> {
    let mut found = Vec::new();
    let answer = text::squashed(expected);
    for file in program.sources.all() {
        let lines = file.text.lines().enumerate();
        for (index, line) in
            lines.filter(|(_, line)| !line.trim_start().starts_with(program.language.comment))
        {
            for string in STRING.captures_iter(line) {
                let Some(inner) = string.iter().skip(1).flatten().next() else { continue };
                let is_asked =
                    line[..inner.start() - 1].trim_end_matches(['f', ' ']).ends_with("input(");
                let is_prompt = is_asked || PROMPT.is_match(inner.as_str());
                let is_stray = |words: &&str| {
                    let is_words = words.contains(char::is_alphabetic) && words.len() > 1;
                    // Words that differ from the answer's only in capitals or marks are a try at them.
                    let is_foreign = if is_words {
                        !answer.contains(&text::squashed(words))
                    } else {
                        is_prompt && !expected.contains(words)
                    };
                    !words.is_empty() && is_foreign && got.contains(words)
                };
                let place = SourceLine { file: file.name.clone(), line: index + 1 };
                let pieces = GAP.split(inner.as_str()).map(str::trim).filter(is_stray);
                found.extend(pieces.map(|words| Phrase { words, place: place.clone(), is_prompt }));
            }
        }
    }
    found.truncate(MOST_STRINGS);
    found
}

fn without_words(output: &str, phrases: &[&Phrase]) -> String {
    let mut longest_first = phrases.to_vec();
    longest_first.sort_by_key(|phrase| std::cmp::Reverse(phrase.words.len()));
    longest_first.iter().fold(output.to_owned(), |rest, phrase| {
        let words = phrase.words;
        let forms =
            [format!("{words} \n"), format!("{words}\n"), format!("{words} "), words.to_owned()];
        // A line break goes with the words only where they fill the line.
        let lines =
            rest.split_inclusive('\n').filter(|line| !forms[..2].iter().any(|form| form == line));
        lines.map(|line| line.replace(&forms[2], "").replace(words, "")).collect()
    })
}

fn without_lines(output: &str, phrases: &[&Phrase]) -> String {
    let is_kept = |line: &&str| phrases.iter().all(|phrase| !line.contains(phrase.words));
    output.split_inclusive('\n').filter(is_kept).collect()
}
