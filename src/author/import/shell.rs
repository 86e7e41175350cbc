//! Finds the simple commands in a shell script, so that they can be recognised or taken out. It
//! knows quotes, comments, redirections and here-documents, and expands nothing.

use std::ops::Range;

use harness_base::path::SlashPath;

/// The words that can come before a command.
const KEYWORDS: &[&str] = &["if", "then", "else", "elif", "do", "while", "until", "!", "{", "time"];

pub struct Command {
    /// Where the command is in the script, without any keyword before it.
    pub range: Range<usize>,
    /// Where a leading `sudo` and its options are.
    pub sudo: Option<Range<usize>>,
    /// The variables that are set before the program's name, each as `NAME=value`.
    pub assignments: Vec<String>,
    /// The program and its arguments, without quotes or redirections.
    pub words: Vec<String>,
}

impl Command {
    /// Returns the program's name without its folder.
    pub fn program(&self) -> &str {
        self.words.first().map_or("", |word| SlashPath::new(word).file_name())
    }

    pub fn arguments(&self) -> &[String] {
        self.words.get(1..).unwrap_or_default()
    }

    /// Returns the arguments that are not options.
    pub fn operands(&self) -> Vec<&str> {
        self.arguments().iter().map(String::as_str).filter(|word| !word.starts_with('-')).collect()
    }

    /// Returns the scripts inside the command's words: that of `sh -c`, and each `$(...)`.
    pub fn inner_scripts(&self) -> Vec<&str> {
        let runs_operand = matches!(self.program(), "sh" | "bash")
            && self.arguments().iter().any(|word| word.starts_with('-') && word.ends_with('c'));
        if runs_operand {
            return self.operands().into_iter().take(1).collect();
        }
        let mut scripts = Vec::new();
        for word in self.assignments.iter().chain(&self.words) {
            let mut rest = word.as_str();
            while let Some((_, after)) = rest.split_once("$(") {
                let length = length_to_closing_bracket(after);
                // Two brackets start arithmetic.
                if !after.starts_with('(') {
                    scripts.push(&after[..length]);
                }
                rest = &after[length..];
            }
        }
        scripts
    }
}

struct Word {
    range: Range<usize>,
    /// The word without its quotes.
    text: String,
}

pub fn commands(script: &str) -> Vec<Command> {
    let (mut commands, mut words, mut at) = (Vec::new(), Vec::new(), 0);
    let mut end_of_document = None;
    while let Some(next) = script[at..].chars().next() {
        let rest = &script[at..];
        if rest.starts_with("\\\n") {
            at += 2;
        } else if matches!(next, ' ' | '\t' | '\r') {
            at += 1;
        } else if next == '#' {
            at += rest.find('\n').unwrap_or(rest.len());
        } else if is_separator(script, at) {
            end_of_document = end_of_document.or_else(|| here_document_mark(script, &words));
            commands.extend(command_of(script, std::mem::take(&mut words)));
            at += 1;
            if next == '\n'
                && let Some(mark) = end_of_document.take()
            {
                at += here_document_length(&script[at..], &mark);
            }
        } else {
            let word = word_at(script, at);
            at = word.range.end;
            words.push(word);
        }
    }
    commands.extend(command_of(script, words));
    commands
}

fn is_separator(script: &str, at: usize) -> bool {
    let (before, rest) = script.split_at(at);
    let is_redirection = before.ends_with(['>', '<']) || rest.starts_with("&>");
    rest.starts_with(['\n', ';', '|', '(', ')']) || (rest.starts_with('&') && !is_redirection)
}

fn word_at(script: &str, start: usize) -> Word {
    let (mut text, mut at, mut quote) = (String::new(), start, None);
    while let Some(next) = script[at..].chars().next() {
        if quote.is_none() && (matches!(next, ' ' | '\t' | '\r') || is_separator(script, at)) {
            break;
        }
        let after = &script[at + next.len_utf8()..];
        at += next.len_utf8();
        match (next, quote) {
            (_, Some(open)) if next == open => quote = None,
            (_, Some('\'')) => text.push(next),
            ('\'' | '"' | '`', None) => quote = Some(next),
            ('\\', _) => {
                let escaped = after.chars().next();
                at += escaped.map_or(0, char::len_utf8);
                text.extend(escaped.filter(|escaped| *escaped != '\n'));
            }
            ('$' | '=' | '<', _) if after.starts_with('(') => {
                let length = after.len().min(length_to_closing_bracket(&after[1..]) + 2);
                text.push(next);
                text += &after[..length];
                at += length;
            }
            _ => text.push(next),
        }
    }
    Word { range: start..at, text }
}

/// Returns the length of the text up to the `)` that closes a bracket which is already open.
fn length_to_closing_bracket(text: &str) -> usize {
    let mut depth = 0;
    for (at, bracket) in text.match_indices(['(', ')']) {
        depth += if bracket == "(" { 1 } else { -1 };
        if depth < 0 {
            return at;
        }
    }
    text.len()
}

/// Returns the line that ends the command's here-document, if it has one.
fn here_document_mark(script: &str, words: &[Word]) -> Option<String> {
    let at = words.iter().position(|word| {
        let written = &script[word.range.clone()];
        written.starts_with("<<") && !written.starts_with("<<<")
    })?;
    match words[at].text.trim_start_matches(['<', '-']) {
        "" => Some(words.get(at + 1)?.text.clone()),
        mark => Some(mark.to_owned()),
    }
}

fn here_document_length(text: &str, mark: &str) -> usize {
    let mut length = 0;
    for line in text.split_inclusive('\n') {
        length += line.len();
        if line.trim() == mark {
            break;
        }
    }
    length
}

fn command_of(script: &str, words: Vec<Word>) -> Option<Command> {
    let is_keyword = |word: &Word| KEYWORDS.contains(&&script[word.range.clone()]);
    let words: Vec<_> = words.into_iter().skip_while(is_keyword).collect();
    let range = words.first()?.range.start..words.last()?.range.end;
    let words = without_redirections(script, words);
    let (mut assignments, mut sudo, mut at) = (Vec::new(), None, 0);
    while let Some(word) = words.get(at) {
        let options = words[at + 1..].iter().take_while(|word| word.text.starts_with('-'));
        match word.text.as_str() {
            "sudo" => {
                at += 1 + options.count();
                sudo = words.get(at).map(|next| word.range.start..next.range.start);
            }
            "env" | "exec" | "nohup" => at += 1 + options.count(),
            "timeout" => {
                let is_setting = |word: &&Word| {
                    word.text.starts_with(|c: char| c == '-' || c == '$' || c.is_ascii_digit())
                        || matches!(word.text.as_str(), "KILL" | "TERM" | "SIGKILL" | "SIGTERM")
                };
                at += 1 + words[at + 1..].iter().take_while(is_setting).count();
            }
            text if is_assignment(text) => {
                assignments.push(text.to_owned());
                at += 1;
            }
            _ => break,
        }
    }
    let words = words.into_iter().skip(at).map(|word| word.text).collect();
    Some(Command { range, sudo, assignments, words })
}

fn without_redirections(script: &str, words: Vec<Word>) -> Vec<Word> {
    let (mut kept, mut is_target) = (Vec::new(), false);
    for word in words {
        let written = &script[word.range.clone()];
        let is_redirection =
            written.trim_start_matches(['0', '1', '2', '&']).starts_with(['<', '>']);
        if !is_redirection && !is_target {
            kept.push(word);
        }
        is_target = is_redirection && written.ends_with(['<', '>', '-']);
    }
    kept
}

fn is_assignment(word: &str) -> bool {
    word.split_once('=').is_some_and(|(name, _)| {
        !name.is_empty() && name.chars().all(|c| c == '_' || c.is_ascii_alphanumeric())
    })
}

/// Returns the script with these commands taken out and these other ranges erased. A command that
/// cannot simply be dropped, as in `if a; then b; fi`, is replaced by `true`.
pub fn edited(script: &str, removed: &[Range<usize>], erased: &[Range<usize>]) -> String {
    let mut edits: Vec<_> = removed.iter().map(|range| (range, true)).collect();
    edits.extend(erased.iter().map(|range| (range, false)));
    edits.sort_by_key(|(range, _)| range.start);
    let (mut result, mut at) = (String::new(), 0);
    for (range, is_command) in edits {
        result += &script[at..range.start];
        at = range.end;
        if !is_command {
            continue;
        }
        let (before, after) = (result.trim_end(), script[at..].trim_start_matches([' ', '\t']));
        let starts_list = before.is_empty() || before.ends_with("&&");
        if starts_list && let Some(rest) = after.strip_prefix("&&") {
            at = script.len() - rest.trim_start().len();
        } else if before.is_empty() && after.starts_with([';', '\n']) {
            at = script.len() - after[1..].trim_start().len();
        } else if starts_list && after.trim().is_empty() {
            result.truncate(before.trim_end_matches('&').trim_end().len());
        } else {
            result += "true";
        }
    }
    result + &script[at..]
}

/// Quotes a word for `sh`, on every system.
pub fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-./=:@+,".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without_pip(script: &str) -> String {
        let installs = commands(script).into_iter().filter(|command| command.program() == "pip");
        edited(script, &installs.map(|command| command.range).collect::<Vec<_>>(), &[])
    }

    #[test]
    fn taking_a_command_out_leaves_a_script_that_does_the_rest() {
        for (script, left) in [
            ("sudo -H pip install a", ""),
            ("pip install a && pip install b >log 2>&1", ""),
            ("pip install a && make", "make"),
            ("make && pip install a", "make"),
            ("cd x && pip install \\\n a && make", "cd x && make"),
            ("pip install a; make", "make"),
            ("pip install a || exit 1", "true || exit 1"),
            ("make || pip install a", "make || true"),
            ("if [ -f r ]; then pip install -r r; fi", "if [ -f r ]; then true; fi"),
            ("echo 'a; pip install b' # pip install c", "echo 'a; pip install b' # pip install c"),
            (
                "cat <<'E' >x\npip install a\nE\npip install b\nls",
                "cat <<'E' >x\npip install a\nE\ntrue\nls",
            ),
        ] {
            assert_eq!(without_pip(script), left);
        }
    }

    #[test]
    fn any_text_can_be_read_and_edited() {
        let pieces = [
            "pip", "sudo", " ", "\n", "&", "&&", ";", "(", ")", "$(", "=(", "'", "\"", "\\", "<<",
            ">", "#", "é", "timeout", "-",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let script: String = (0..10).map(|_| random.choice(pieces).unwrap()).collect();
            for command in commands(&script) {
                assert!(command.inner_scripts().iter().all(|inner| inner.len() < script.len()));
            }
            assert!(without_pip(&script).len() <= 2 * script.len());
        }
    }
}
