//! Picks out what matters in the output of a tool that the harness knows nothing about.

use std::sync::LazyLock;

use harness_base::text;
use harness_languages::{CompileError, SourceLine};
use harness_sandbox::{Ending, Limit, Limits};
use regex::Regex;

use crate::exercise::CommandLine;

const SHOWN_LINES: usize = 30;
/// If only the end of a long output is of interest, this many lines are shown from its start too.
const FIRST_LINES: usize = 10;
const LINE_WIDTH: usize = 300;
/// This many lines are shown before the first that reports trouble.
const LINES_BEFORE: usize = 3;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// Removes the escape sequences with which tools colour their output.
pub fn without_colours(output: &str) -> String {
    static COLOUR: LazyLock<Regex> = LazyLock::new(|| pattern(r"\x1b\[[0-9;?]*[A-Za-z]"));
    if !output.contains('\x1b') {
        return output.to_owned();
    }
    COLOUR.replace_all(output, "").into_owned()
}

fn reports_trouble(line: &str) -> bool {
    static TROUBLE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)(^|[ \[])(errors?[ :\]]|fail(ed|ures?)?([ !\]]|$)|not ok|not found|undefined reference|no such file|no module named|\*\*\*)",
        )
    });
    TROUBLE.is_match(line)
}

/// Returns a short output whole. Of a long one, it returns the part from the first line that
/// reports trouble, or else the start and the end.
pub fn excerpt(output: &str) -> String {
    let output = without_colours(output);
    let lines: Vec<_> = output.trim_matches(['\n', '\r']).trim_end().lines().collect();
    let (count, spare) = (lines.len(), lines.len().saturating_sub(SHOWN_LINES));
    let ranges = match lines[..spare].iter().position(|line| reports_trouble(line)) {
        _ if spare == 0 => [0..count, count..count],
        Some(at) => {
            let start = at.saturating_sub(LINES_BEFORE);
            [start..start + SHOWN_LINES, count..count]
        }
        None => [0..FIRST_LINES, spare..count],
    };
    let (mut shown, mut next) = (Vec::new(), 0);
    for range in ranges {
        if range.start > next {
            shown.push(text::cut_mark(range.start - next, "line"));
        }
        let fresh = &lines[range.start.max(next)..range.end];
        shown.extend(fresh.iter().map(|it| text::shorten(&it.replace('\t', "    "), LINE_WIDTH)));
        next = range.end;
    }
    shown.join("\n")
}

/// Says how a command ended, in words that follow its name.
pub fn ending(ending: Ending, limits: &Limits) -> String {
    match ending {
        Ending::Exited(status) => format!("exited with status {status}"),
        Ending::Crashed(termination) => format!("was ended by {termination}"),
        Ending::Cancelled => "was cancelled".to_owned(),
        Ending::Exceeded(Limit::Cpu | Limit::Wall) => {
            format!("took more than {} s", limits.cpu.as_secs_f64())
        }
        Ending::Exceeded(Limit::Memory) => {
            format!("needed more than {} of memory", text::size(limits.memory))
        }
        Ending::Exceeded(Limit::Output) => {
            format!("printed more than {}", text::size(limits.output))
        }
        Ending::Exceeded(Limit::Disk) => {
            format!("wrote more than {} to files", text::size(limits.disk))
        }
        Ending::Exceeded(Limit::Tasks) => {
            format!("started more than {} processes and threads", limits.tasks)
        }
    }
}

/// Describes a failed build. If the output has an error in the usual form, `file:line: error: words`
/// or Maven's `[ERROR] file:[line,column] words`, the first such error is the message.
pub fn build_error(command: &CommandLine, how: &str, output: &str) -> CompileError {
    static ERROR: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?m)^(?:([^\s:]+):([0-9]+)(?::[0-9]+)?: (?:fatal )?error: |\[ERROR\] ([^\s:]+):\[([0-9]+),[0-9]+\] )(.+)$",
        )
    });
    let shown = excerpt(output);
    let failed = format!("{} {how}", command.quoted());
    let Some(found) = ERROR.captures(&shown) else { return CompileError::new(failed, shown) };
    let (_, [file, line, message]) = found.extract();
    let place = line.parse().ok().map(|line| SourceLine::named(file.to_owned(), line));
    CompileError::new(message, format!("{failed}:\n{shown}")).at(place)
}
