//! Splits code into tokens without a grammar, for the languages that the harness cannot parse.

use harness_base::path::SlashPath;

use super::tokens::{A_COMMENT, A_NAME, A_STRING, NOISE};

/// What the tokeniser must know of a group of languages.
pub struct Style {
    /// The extensions, in lower case and separated by spaces.
    extensions: &'static str,
    line_comments: &'static [&'static str],
    block_comments: &'static [(&'static str, &'static str)],
    /// Whether a line's first word is an instruction, which a copier cannot rename.
    has_instructions: bool,
}

const fn style(
    extensions: &'static str,
    line_comments: &'static [&'static str],
    block_comments: &'static [(&'static str, &'static str)],
) -> Style {
    Style { extensions, line_comments, block_comments, has_instructions: false }
}

const C_BLOCK: (&str, &str) = ("/*", "*/");

/// Prose, data and markup are left out on purpose. Tools generate much of those, and two students
/// who use the same tool would seem to have copied.
const STYLES: &[Style] = &[
    style(
        "cs kt kts scala sc swift dart ts tsx jsx vue svelte groovy zig mm cu cuh cl glsl ino pde \
         sol v sv hdl jack y l",
        &["//"],
        &[C_BLOCK],
    ),
    style("php", &["//", "#"], &[C_BLOCK]),
    style("sql", &["--"], &[C_BLOCK]),
    style("rb r jl sh bash zsh ps1 pm ex exs nim cr tcl awk gd", &["#"], &[]),
    // Each of these two extensions serves two languages: Perl and Prolog, and MATLAB and
    // Objective-C.
    style("pl", &["#", "%"], &[C_BLOCK]),
    style("m", &["%", "//"], &[("%{", "%}"), C_BLOCK]),
    style("erl", &["%"], &[C_BLOCK]),
    style("hs elm lean agda idr adb ads vhd vhdl", &["--"], &[("{-", "-}"), ("/-", "-/")]),
    style("lua", &["--"], &[("--[[", "]]")]),
    style("ml mli sml fs fsx", &["//"], &[("(*", "*)")]),
    style("pas", &["//"], &[("(*", "*)"), ("{", "}")]),
    style("lisp el scm ss rkt clj", &[";"], &[("#|", "|#")]),
    style("f f90 f95", &["!"], &[]),
    style("vb bas", &["'"], &[]),
    Style { has_instructions: true, ..style("s asm", &[";", "# ", "//", "@"], &[C_BLOCK]) },
];

/// The words that give code its shape in many languages, in alphabetical order. Any other word is
/// taken as a name.
const KEYWORDS: &str = "\
    all alter always and as asc assign avg begin between bool boolean break by case catch char \
    class cond const continue count create data def default define defun delete desc distinct do \
    done double drop echo elif else elseif elsif end enum esac except exists extends false fi \
    finally float fn for foreach foreign from fun func function group having if in inner insert \
    int integer interface into is join key lambda left let like limit local long loop match max \
    min module new nil not null of on or order outer over override primary procedure process rec \
    references repeat return right select self set string struct sum switch table then this throw \
    true try type union unless until update val values var view void when where while with yield";

/// A line that starts with one of these words only names a library, and is ignored.
const IMPORTS: &[&str] = &["import", "using", "package", "require", "library"];

pub struct PlainToken<'a> {
    /// What is compared: the same for all names, for all strings, and for all comments.
    pub word: &'a str,
    pub written: &'a str,
    pub line: usize,
}

impl Style {
    pub fn of_file(name: &str) -> Option<&'static Self> {
        let extension = SlashPath::new(name).extension();
        STYLES.iter().find(|style| style.extensions.split(' ').any(|known| known == extension))
    }

    pub fn tokens<'a>(&self, text: &'a str) -> Vec<PlainToken<'a>> {
        let keywords: Vec<_> = KEYWORDS.split(' ').collect();
        let (mut tokens, mut rest, mut line, mut starts_line) = (Vec::new(), text, 1, true);
        while let Some(first) = rest.chars().next() {
            let (length, word) = if first.is_whitespace() {
                (first.len_utf8(), None)
            } else if let Some(length) = self.comment(rest) {
                (length, Some(A_COMMENT))
            } else if let Some(length) = quoted(rest) {
                (length, Some(A_STRING))
            } else if is_in_word(first) {
                // A name may end in primes, as in Haskell's `xs'`.
                let length = rest.find(|c| !is_in_word(c) && c != '\'').unwrap_or(rest.len());
                let written = &rest[..length];
                let is_instruction =
                    self.has_instructions && starts_line && !rest[length..].starts_with(':');
                if starts_line && IMPORTS.contains(&written) {
                    (line_length(rest), None)
                } else if first.is_ascii_digit() || is_instruction {
                    (length, Some(written))
                } else {
                    let keyword = keywords.binary_search(&&*written.to_ascii_lowercase());
                    (length, Some(keyword.map_or(A_NAME, |at| keywords[at])))
                }
            } else {
                (first.len_utf8(), Some(&rest[..first.len_utf8()]))
            };
            let written;
            (written, rest) = rest.split_at(length);
            if let Some(word) = word {
                if word != A_COMMENT {
                    starts_line = self.has_instructions && word == ":";
                }
                if !NOISE.contains(&written) {
                    tokens.push(PlainToken { word, written, line });
                }
            }
            let line_ends = written.matches('\n').count();
            line += line_ends;
            starts_line |= line_ends > 0;
        }
        tokens
    }

    /// Returns the length of the comment that `rest` starts with.
    fn comment(&self, rest: &str) -> Option<usize> {
        for (open, close) in self.block_comments {
            if let Some(inside) = rest.strip_prefix(open) {
                let end = inside.find(close);
                return Some(end.map_or(rest.len(), |at| open.len() + at + close.len()));
            }
        }
        if self.line_comments.iter().any(|mark| rest.starts_with(mark)) {
            return Some(line_length(rest));
        }
        None
    }
}

/// A combining accent counts as part of a word, since some editors save `é` as two characters.
fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '\u{300}'..='\u{36f}')
}

fn line_length(rest: &str) -> usize {
    rest.find('\n').unwrap_or(rest.len())
}

/// Returns the length of the string that `rest` starts with. A quote that is not closed on its line
/// starts no string, since some languages use lone quotes.
fn quoted(rest: &str) -> Option<usize> {
    /// This limit keeps the time linear for a long line that is full of lone quotes.
    const MAX_STRING_BYTES: usize = 1000;
    let mut bytes = rest.bytes().enumerate().take(MAX_STRING_BYTES);
    let (_, quote) = bytes.next()?;
    if quote != b'"' && quote != b'\'' {
        return None;
    }
    while let Some((at, byte)) = bytes.next() {
        if byte == quote {
            return Some(at + 1);
        } else if byte == b'\n' {
            return None;
        } else if byte == b'\\' {
            bytes.next();
        }
    }
    None
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_keywords_are_sorted_for_the_binary_search() {
        assert!(super::KEYWORDS.split(' ').is_sorted());
    }
}
