//! Turns source into tokens, and tokens into phrases of two kinds. Neither kind depends on layout,
//! or on the order of definitions.

use std::hash::{DefaultHasher, Hash, Hasher};

use harness_base::path::SlashPath;
use harness_base::source::SourceFile;
use harness_languages::Language;
use harness_languages::syntax::{Element, Elements, Role};
use tree_sitter::Node;

use super::plain::Style;

/// The two kinds of phrase, each of which can show a copy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// `STRUCTURE_TOKENS` tokens, without what a copier can change freely. All strings are the
    /// same, and a name shows only where it repeats, so `a = a + b` matches `x = x + y` but not
    /// `x = y + z`.
    Structure,
    /// Two tokens as they are written, or one line of a comment. Honest solutions to a short task
    /// often have one structure, but seldom the same names, strings and comments too.
    Wording,
}

pub const STRUCTURE_TOKENS: usize = 8;

/// Tokens that are ignored, because a copier can add or remove them without changing the program.
pub const NOISE: &[&str] = &[
    "{",
    "}",
    "(",
    ")",
    "]",
    ";",
    ",",
    ".",
    "public",
    "private",
    "protected",
    "static",
    "final",
    "pub",
];
/// Nodes whose kind contains one of these words are ignored, in every grammar.
const SKIPPED: &[&str] = &["import", "package_", "line_continuation"];
/// Kinds of node that are not definitions, but are treated as if they were: their tokens form
/// phrases separately from the code around them.
const ALSO_APART: &[&str] = &["struct_expression", "class_static_block"];
const NUMBERS: &[&str] = &["number", "integer", "int_literal", "float"];

pub const A_NAME: &str = "a name";
pub const A_STRING: &str = "a string";
pub const A_COMMENT: &str = "a comment";

pub type PhraseHash = u64;

pub struct PhraseToken {
    /// A hash of what the token adds to the structure. A name has none.
    word: Option<u64>,
    /// A hash of the token as it is written, which tells one name or string from another.
    pub written: u64,
    structure: Option<PhraseHash>,
    wording: Option<PhraseHash>,
    pub file: usize,
    pub line: usize,
    /// Numbers the runs of tokens in a file. It goes up each time that a definition starts or ends.
    pub stretch: usize,
}

impl PhraseToken {
    fn new(word: &str, written: &str, file: usize, line: usize, stretch: usize) -> Self {
        let word = if word == A_NAME { None } else { Some(hash(word)) };
        Self { word, written: hash(written), structure: None, wording: None, file, line, stretch }
    }

    /// Returns the phrase that starts here, unless the definition ends too soon.
    pub fn phrase(&self, kind: Kind) -> Option<PhraseHash> {
        match kind {
            Kind::Structure => self.structure,
            Kind::Wording => self.wording,
        }
    }
}

/// Whether a file's name shows it to be code, in any language that can be compared.
pub fn is_comparable(name: &str) -> bool {
    language_of(name).is_some() || Style::of_file(name).is_some()
}

/// Returns a file's tokens, or `None` if the file is not code or cannot be parsed.
pub fn of(source: &SourceFile, file: usize) -> Option<Vec<PhraseToken>> {
    if let Some(language) = language_of(&source.name) {
        return by_definition(language, source, file);
    }
    let (mut code, mut comments) = (Vec::new(), Vec::new());
    for token in Style::of_file(&source.name)?.tokens(&source.text) {
        if token.word == A_COMMENT {
            comments.extend(comment_lines(token.written, file, token.line));
        } else {
            code.push(PhraseToken::new(token.word, token.written, file, token.line, 0));
        }
    }
    comments.extend(with_phrases(code));
    Some(comments)
}

/// Returns a file's tokens, grouped by definition. A nested definition forms its own group. No
/// phrase spans two groups, so reordering the definitions does not change the phrases.
fn by_definition(
    language: &Language,
    source: &SourceFile,
    file: usize,
) -> Option<Vec<PhraseToken>> {
    let parsed = language.grammar.parse(&source.text)?;
    let elements = parsed.elements();
    let (mut cursor, mut depth, mut stretch) = (parsed.root().walk(), 0, 0);
    let (mut done, mut outermost) = (Vec::new(), Vec::new());
    // These are the definitions around the cursor, each with its depth.
    let mut open: Vec<(usize, Vec<PhraseToken>)> = Vec::new();
    loop {
        let node = cursor.node();
        let line = node.start_position().row + 1;
        let written = source.text.get(node.byte_range()).unwrap_or_default();
        match role(node, &elements, written) {
            NodeRole::Nothing => {}
            NodeRole::Comment => done.extend(comment_lines(written, file, line)),
            NodeRole::Word(word) => {
                let token = PhraseToken::new(word, written, file, line, stretch);
                open.last_mut().map_or(&mut outermost, |(_, tokens)| tokens).push(token);
            }
            NodeRole::Group { is_definition } => {
                if is_definition {
                    open.push((depth, Vec::new()));
                    stretch += 1;
                }
                if cursor.goto_first_child() {
                    depth += 1;
                    continue;
                }
            }
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                done.extend(with_phrases(outermost));
                return Some(done);
            }
            depth -= 1;
            if let Some((_, tokens)) = open.pop_if(|(start, _)| *start == depth) {
                done.extend(with_phrases(tokens));
                stretch += 1;
            }
        }
    }
}

/// Returns a file's language. A header is parsed as C++, whose grammar also accepts nearly all C.
fn language_of(name: &str) -> Option<&'static Language> {
    let is_header = matches!(&*SlashPath::new(name).extension(), "h" | "hpp" | "hh");
    Language::of_file(if is_header { "header.cpp" } else { name })
}

/// What a node adds to the tokens.
enum NodeRole<'a> {
    Nothing,
    Comment,
    Word(&'a str),
    Group { is_definition: bool },
}

fn role<'a>(node: Node<'a>, elements: &Elements, written: &'a str) -> NodeRole<'a> {
    let kind = node.kind();
    let is = |parts: &[&str]| parts.iter().any(|part| kind.contains(part));
    if NOISE.contains(&kind) || written.trim_start().is_empty() {
        NodeRole::Nothing
    } else if !node.is_named() && node.child_count() == 0 {
        NodeRole::Word(kind)
    } else if kind.ends_with("identifier") && node.child_count() == 0 {
        NodeRole::Word(A_NAME)
    } else if kind.contains("comment") || is_docstring(node) {
        NodeRole::Comment
    } else if is(SKIPPED) || elements.role_of(node) == Some(Role::Import) {
        NodeRole::Nothing
    } else if kind.contains("string") {
        NodeRole::Word(A_STRING)
    } else if node.child_count() > 0 {
        NodeRole::Group {
            is_definition: elements.at(node).is_some_and(is_definition)
                || ALSO_APART.contains(&kind),
        }
    } else {
        NodeRole::Word(if is(NUMBERS) { written } else { kind })
    }
}

fn is_definition(element: &Element) -> bool {
    use Role::{Class, Constructor, Function, Impl, Struct};
    matches!(element.role, Function | Constructor | Class | Struct | Impl) && element.body.is_some()
}

fn is_docstring(node: Node) -> bool {
    node.kind() == "expression_statement"
        && node.named_child_count() == 1
        && node.named_child(0).is_some_and(|only| only.kind() == "string")
}

fn with_phrases(mut tokens: Vec<PhraseToken>) -> Vec<PhraseToken> {
    for at in 0..tokens.len() {
        tokens[at].structure = tokens[at..].first_chunk().map(structure_of);
        tokens[at].wording =
            tokens.get(at + 1).map(|next| hash([tokens[at].written, next.written]));
    }
    tokens
}

/// Hashes a phrase, with each name replaced by the first place in the phrase that has that name.
fn structure_of(phrase: &[PhraseToken; STRUCTURE_TOKENS]) -> PhraseHash {
    let first_place = |name: &PhraseToken| {
        phrase.iter().take_while(|earlier| earlier.written != name.written).count() as u64
    };
    hash(phrase.each_ref().map(|token| token.word.unwrap_or_else(|| first_place(token))))
}

/// Returns a token for each line of a comment that has words. A whole line is only one phrase, so
/// that a few lines from an editor's template are little evidence.
fn comment_lines(comment: &str, file: usize, first_line: usize) -> Vec<PhraseToken> {
    let mut tokens = Vec::new();
    for (line, text) in (first_line..).zip(comment.lines()) {
        let words = text.trim_matches(|character: char| !character.is_alphanumeric());
        if !words.is_empty() {
            let token = PhraseToken::new(A_COMMENT, words, file, line, 0);
            tokens.push(PhraseToken { wording: Some(token.written), ..token });
        }
    }
    tokens
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
