//! Cuts the messages of the compiler and the linker down to what is about the student's own files.

use anyhow::anyhow;
use harness_base::path::SlashPath;
use harness_base::source::Sources;
use harness_base::text;

use super::ENCLOSURE;
use crate::system::with_slashes;
use crate::{BuildError, CompileError, ErrorKind, SourceLine};

const ERROR_MARKS: [&str; 4] =
    [": fatal error: ", ": error: ", ": Error: ", ": sorry, unimplemented: "];
const INCLUDED_FURTHER: &str = "                 from ";
/// GCC and Clang use these phrases when a name is ambiguous or declared twice.
const CLASHES: [&str; 6] =
    ["ambigu", "redeclared", "redefinition", "conflict", "different kind", "cannot be overloaded"];

/// GCC and Clang use these phrases when a type is not defined.
const UNKNOWN_TYPES: [&str; 7] = [
    "not declared",
    "not been declared",
    "undeclared",
    "incomplete",
    "undefined type",
    "not name a type",
    "unknown type",
];

/// If an error has all the phrases of a row, it gets that row's advice.
const ADVICE: [(&[&str], &str); 8] = [
    (&["invalid operands", "^"], "`^` is exclusive or, not a power. Multiply, or use `pow`."),
    (&["'operator<<'", "are 'std::istream'"], "Input takes `>>`, as in `cin >> n`."),
    (&["'operator>>'", "are 'std::ostream'"], "Output takes `<<`, as in `cout << n`."),
    (
        &["lvalue required as left operand"],
        "Only a variable can be assigned to. To compare, write `==`.",
    ),
    (
        &["'else' without a previous 'if'"],
        "Look above for a `;` after `if (...)`, or missing braces.",
    ),
    (&["::operator=(", "to 'bool'"], "This condition assigns, with `=`. To compare, write `==`."),
    (
        &["assignment to expression with array type"],
        "An array cannot be assigned. Copy a string with `strcpy`.",
    ),
    (
        &["comparison between pointer and integer"],
        "A character takes single quotes, and a string double ones.",
    ),
];

/// Describes a compilation that failed.
pub(crate) struct Failure {
    /// This is the message of the first error.
    message: String,
    /// This line of the student's has the first error or, if that is in a template, led to it.
    place: Option<SourceLine>,
    is_in_submission: bool,
    shown: String,
    said: String,
}

impl Failure {
    pub(crate) fn read(said: &str, sources: &Sources) -> Self {
        let said = said.replace(&format!("{ENCLOSURE}::"), "");
        let said = said.replace("std::__cxx11::basic_string<char>", "std::string");
        let lines: Vec<&str> = said.lines().collect();
        let first = lines.iter().position(|line| error_in(line).is_some()).unwrap_or(0);
        let first_line = lines.get(first).copied().unwrap_or_default();
        let located = |line: &&str| place_at_start(line, sources).map(|(place, _)| place);
        let own_place = located(&first_line);
        // For an error inside a template or header, GCC prints the student's line that led to it
        // before the error, and Clang after the error.
        let before = || lines[..first].iter().rev();
        let mut context = (before().filter(|line| line.contains("required from")))
            .chain(lines[first..].iter().filter(|line| line.ends_with("requested here")))
            .chain(before().filter(|line| line.contains("from ")))
            .chain(&lines[first..]);
        // Our generated calls are appended to the main file, so a line past its end is not the
        // student's.
        let last = sources.main.text.lines().count();
        let is_added = |place: &SourceLine| place.file == sources.main.name && place.line > last;
        let is_in_submission = own_place.as_ref().is_some_and(|place| !is_added(place));
        let place = own_place.or_else(|| context.find_map(located));
        Self {
            message: error_in(first_line).unwrap_or(first_line).to_owned(),
            is_in_submission,
            place: place.map(|at| if is_added(&at) { SourceLine { line: last, ..at } } else { at }),
            shown: about_submission(&lines, sources),
            said,
        }
    }

    /// Tells whether the first error is on a line of the student's, and not in a header or in our
    /// call.
    pub(crate) fn is_in_submission(&self) -> bool {
        self.is_in_submission
    }

    /// Tells whether no line of the submission led to the error.
    pub(crate) fn is_unexplained(&self) -> bool {
        self.place.is_none() && !self.said.contains("Assembler messages")
    }

    pub(crate) fn has_error(&self) -> bool {
        self.said.lines().any(|line| error_in(line).is_some())
    }

    pub(crate) fn is_clash(&self) -> bool {
        let mut errors = self.said.lines().filter_map(error_in);
        errors.any(|error| CLASHES.iter().any(|clash| error.contains(clash)))
    }

    /// Tells whether an error says that the type `name` is not defined.
    pub(crate) fn lacks_type(&self, name: &str) -> bool {
        self.says_of(name, &UNKNOWN_TYPES)
    }

    /// Tells whether an error says that `name` has two meanings.
    pub(crate) fn repeats_type(&self, name: &str) -> bool {
        self.says_of(name, &CLASHES)
    }

    fn says_of(&self, name: &str, phrases: &[&str]) -> bool {
        let quoted = format!("{name}'");
        let mut errors = self.said.lines().filter_map(error_in).filter(|e| e.contains(&quoted));
        errors.any(|error| phrases.iter().any(|phrase| error.contains(phrase)))
    }

    /// Finds which of these files has the first error or, if that is in a template, led to it.
    pub(crate) fn origin_among(&self, files: &[String]) -> Option<usize> {
        let lines: Vec<&str> = self.said.lines().collect();
        let first = lines.iter().position(|line| error_in(line).is_some())?;
        let before = lines[..first].iter().rev().filter(|line| line.contains("required from"));
        let mut context = lines[first..=first].iter().chain(before).chain(&lines[first..]);
        context.find_map(|line| files.iter().position(|file| line.contains(file)))
    }

    pub(crate) fn is_missing_header(&self) -> bool {
        self.missing_header().is_some()
    }

    /// Returns the missing header that `file` includes, and the line of that `#include`.
    pub(crate) fn missing_header_in(&self, file: &str) -> Option<(&str, usize)> {
        let place = self.place.as_ref().filter(|place| place.file == file)?;
        Some((self.missing_header()?, place.line))
    }

    fn missing_header(&self) -> Option<&str> {
        let clang = || self.message.strip_prefix('\'')?.split_once("' file not found");
        let gcc = self.message.strip_suffix(": No such file or directory");
        gcc.or_else(|| Some(clang()?.0))
    }

    pub(crate) fn with_notes(self, notes: &[String]) -> Self {
        let notes: String = notes.iter().map(|note| format!("note: {note}\n")).collect();
        Self { shown: notes + &self.shown, ..self }
    }

    pub(crate) fn error(self) -> BuildError {
        if self.is_unexplained() || self.said.contains(": internal compiler error: ") {
            return anyhow!("the compiler failed: {}", text::first_lines(&self.said, 8)).into();
        }
        let kind = match self.missing_header() {
            Some(header) => ErrorKind::missing_import(header),
            None if self.message.starts_with("expected") => ErrorKind::Syntax,
            None => ErrorKind::Other,
        };
        // The compiler notices a missing semicolon only at the next word, which may be lines later.
        let mut shown = self.shown;
        let shows_where = shown.lines().any(|line| line.split_whitespace().eq(["|", ";"]));
        if self.message.starts_with("expected")
            && self.message.contains("';' before")
            && !shows_where
        {
            shown = format!(
                "A `;` may be missing before the marked word, even on an earlier line.\n{shown}"
            );
        }
        let is_known =
            |(signs, _): &&(&[&str], &str)| signs.iter().all(|it| self.message.contains(it));
        if let Some((_, advice)) = ADVICE.iter().find(is_known) {
            shown = format!("{advice}\n{shown}");
        }
        CompileError::new(self.message, shown).at(self.place).of_kind(kind).into()
    }
}

/// Whether a line starts with an absolute path on Windows.
fn starts_with_drive(line: &str) -> bool {
    matches!(line.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'/' | b'\\', ..])
}

fn is_quoted_source(line: &str) -> bool {
    line.starts_with(' ') || line.split_once(" |").is_some_and(|(n, _)| n.parse::<u32>().is_ok())
}

fn error_in(line: &str) -> Option<&str> {
    if is_quoted_source(line) {
        return None;
    }
    let (_, message) = ERROR_MARKS.iter().find_map(|mark| line.split_once(mark))?;
    Some(message)
}

/// If a line of output starts with a file and line of the student's, returns them, and the text
/// from the file's name on.
pub(crate) fn place_at_start<'a>(
    line: &'a str,
    sources: &Sources,
) -> Option<(SourceLine, &'a str)> {
    let line = line.trim_start().trim_start_matches("In file included ");
    let line = line.trim_start_matches("from ").trim_start_matches("./").trim_start_matches(".\\");
    let (path, _) =
        line.match_indices(':').map(|(at, _)| line.split_at(at)).find(|(_, rest)| {
            rest[1..].split([':', ',']).next().is_some_and(|number| number.parse::<u32>().is_ok())
        })?;
    let name = SlashPath::new(&with_slashes(path)).normalised()?;
    let number = line[path.len() + 1..].split([':', ',']).next()?.parse().ok()?;
    let is_students = sources.all().any(|file| file.name == name);
    is_students.then_some((SourceLine::named(name, number), line))
}

/// Keeps the errors, with the notes and quoted lines that are about the student's files.
fn about_submission(lines: &[&str], sources: &Sources) -> String {
    let mut shown = Vec::new();
    let (mut keeps_quote, mut in_warning) = (false, false);
    // If the first error is the student's own, later errors in the library's templates would only
    // hide it.
    let first_error = lines.iter().find(|line| error_in(line).is_some());
    let is_own = first_error.is_some_and(|line| place_at_start(line, sources).is_some());
    let first_error = lines.iter().position(|line| Some(line) == first_error).unwrap_or(0);
    for (index, &line) in lines.iter().enumerate() {
        let follows_own_error = is_own && index > first_error;
        if line.starts_with("In file included from")
            || line.starts_with(INCLUDED_FURTHER)
            || ["At top level:", "At global scope:"].contains(&line)
            || (follows_own_error && line.ends_with("required from here"))
        {
            keeps_quote = false;
        } else if let Some((_, line)) = place_at_start(line, sources) {
            in_warning = line.contains(": warning: ") || (in_warning && line.contains(": note: "));
            // Drop the indented notes in which GCC explains why each library overload did not
            // match.
            keeps_quote = !in_warning && !line.contains(": note:   ");
            if keeps_quote {
                shown.push(line.to_owned());
            }
        } else if ["/", "./", "../", "<", "{", "cc1"].iter().any(|start| line.starts_with(start))
            || starts_with_drive(line)
        {
            keeps_quote = false;
            if let Some(message) = error_in(line)
                && !follows_own_error
                && !line.contains("../generated/")
            {
                shown.push(format!("error in a standard header: {message}"));
            }
        } else if keeps_quote && !line.ends_with(" generated.") {
            shown.push(line.to_owned());
        }
    }
    shown.join("\n")
}

const UNDEFINED: [&str; 2] = ["undefined reference to ", "undefined symbol: "];
const DUPLICATE: [&str; 3] = ["multiple definition of ", "duplicate symbol: ", "duplicate symbol "];

pub(crate) fn link_error(said: &str, sources: &Sources) -> BuildError {
    let undefined: Vec<_> = (said.lines())
        .filter_map(|line| symbol_after(line, &UNDEFINED).or_else(|| apple_undefined(line)))
        .collect();
    let file = &sources.main.name;
    // If a program has no `main`, MinGW supplies one that calls `WinMain`. So an undefined
    // `WinMain` means that `main` is missing.
    let error = if undefined.iter().any(|name| *name == "main" || name.contains("WinMain")) {
        CompileError::new(
            format!("{file} has no main function"),
            "This exercise is a whole program, which starts at `int main()`.",
        )
    } else if let Some(symbol) = undefined.first() {
        about_symbol(
            symbol,
            sources,
            "is used but never defined",
            "Check that its definition has the same spelling and parameters, and that the file \
             which holds it is in the same folder. [undefined reference]",
        )
    } else if let Some(symbol) = said.lines().find_map(|line| symbol_after(line, &DUPLICATE)) {
        about_symbol(
            symbol,
            sources,
            "is defined more than once",
            "Define it in one source file. A header that several files include may only declare \
             it. [multiple definition]",
        )
    } else if said.contains("relocation truncated") {
        CompileError::new(
            format!("{file}: the global arrays are too large to link"),
            "Together they take over 2 GiB. Make them smaller. [relocation truncated to fit]",
        )
    } else {
        return anyhow!("the linker failed: {}", text::first_lines(said, 8)).into();
    };
    error.into()
}

fn symbol_after<'a>(line: &'a str, marks: &[&str]) -> Option<&'a str> {
    let (_, rest) = marks.iter().find_map(|mark| line.split_once(mark))?;
    rest.trim_start_matches(['`', '\'']).split('\'').next()
}

fn apple_undefined(line: &str) -> Option<&str> {
    let symbol = line.trim().strip_suffix(", referenced from:")?.trim_matches('"');
    Some(symbol.strip_prefix('_').unwrap_or(symbol))
}

fn about_symbol(symbol: &str, sources: &Sources, flaw: &str, advice: &str) -> CompileError {
    match first_mention(symbol, sources) {
        Some(place) => CompileError::new(format!("{symbol} {flaw}"), advice).at(place),
        None => CompileError::new(format!("{}: {symbol} {flaw}", sources.main.name), advice),
    }
}

/// The linker does not know line numbers, so this finds the first line that has the symbol's name
/// as a word.
fn first_mention(symbol: &str, sources: &Sources) -> Option<SourceLine> {
    let qualified = symbol.split(['(', '[', '<']).next().unwrap_or(symbol);
    let name = qualified.rsplit([':', ' ', '~']).next().unwrap_or(qualified);
    let mentions = |line: &str| {
        let code = line.split("//").next().unwrap_or(line);
        code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
    };
    sources
        .all()
        .find_map(|file| Some(SourceLine::of(file, file.text.lines().position(mentions)? + 1)))
}
