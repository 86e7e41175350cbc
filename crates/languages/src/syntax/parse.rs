//! Parses source text, with a bound on the work.
//!
//! A student may hand in anything, and some texts take a parser minutes. So the parser's work is
//! counted, and parsing gives up at a limit. The work is not timed, so that the result is the same
//! on every machine.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Query, Tree};

use super::walk;

/// The parser is fed this many bytes at a time, so that we can count how much it reads, including
/// what it rereads.
const CHUNK_BYTES: usize = 1024;
/// The parser may read the text this many times over, and `SPARE_BYTES` more.
const MAX_READINGS: usize = 16;
const SPARE_BYTES: usize = 16 << 20;
/// Each recovery from a syntax error can cost more than the one before, so they are limited too.
const MAX_RECOVERIES: usize = 5000;
/// The text size from which error recoveries are counted. Counting them needs the parser's log,
/// which is slow, and a shorter text parses quickly anyway.
const LOGGED_FROM_BYTES: usize = 16 << 10;
/// No compiler accepts brackets that nest deeper than this, and their tree is slow to make.
pub(super) const MAX_BRACKET_DEPTH: usize = 10_000;

/// A language's tree-sitter grammar, and its outline query.
pub struct Grammar {
    language: fn() -> tree_sitter::Language,
    outline_source: &'static str,
    outline_query: OnceLock<Query>,
}

/// A source text and its syntax tree.
pub struct Parsed<'a> {
    pub text: &'a str,
    pub(super) grammar: &'static Grammar,
    tree: Tree,
}

impl Grammar {
    pub(super) const fn new(
        language: fn() -> tree_sitter::Language,
        outline_source: &'static str,
    ) -> Self {
        Self { language, outline_source, outline_query: OnceLock::new() }
    }

    /// Returns `None` if the text is so unlike the language that parsing it would hold up the run.
    /// A text with ordinary syntax errors is parsed, and its tree has error nodes.
    pub fn parse<'a>(&'static self, text: &'a str) -> Option<Parsed<'a>> {
        let tree = parse_within_limits(&(self.language)(), text)?;
        Some(Parsed { text, grammar: self, tree })
    }

    /// Compiles the query when it is first needed, since that takes milliseconds.
    pub(super) fn outline_query(&self) -> &Query {
        self.outline_query.get_or_init(|| {
            Query::new(&(self.language)(), self.outline_source)
                .expect("a test compiles every outline.scm")
        })
    }
}

impl Parsed<'_> {
    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    /// Returns every node, in the order of the text.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        walk::descendants(self.root())
    }

    /// Whether the grammar finds a syntax error. The compiler may disagree, as it does about macros.
    pub fn has_error(&self) -> bool {
        self.root().has_error()
    }

    /// Replaces the tree's text with the original, after a copy with parts blanked out was parsed.
    /// Both must have the same length.
    pub(crate) fn with_original_text(self, text: &str) -> Parsed<'_> {
        debug_assert_eq!(text.len(), self.text.len());
        Parsed { text, grammar: self.grammar, tree: self.tree }
    }
}

fn parse_within_limits(language: &tree_sitter::Language, text: &str) -> Option<Tree> {
    if bracket_depth(text) > MAX_BRACKET_DEPTH {
        return None;
    }
    let mut parser = Parser::new();
    parser.set_language(language).ok()?;
    let (bytes_read, recoveries) = (Cell::new(0), Arc::new(AtomicUsize::new(0)));
    if text.len() >= LOGGED_FROM_BYTES {
        let recoveries = recoveries.clone();
        parser.set_logger(Some(Box::new(move |_, event| {
            if event.starts_with("recover_") || event.starts_with("skip_token") {
                recoveries.fetch_add(1, Ordering::Relaxed);
            }
        })));
    }
    let is_over_limit = || {
        bytes_read.get() > SPARE_BYTES + MAX_READINGS * text.len()
            || recoveries.load(Ordering::Relaxed) > MAX_RECOVERIES
    };
    let mut read = |offset: usize, _| {
        // The progress callback runs only between steps, and one step can read the whole text. So
        // also stop the parser here, by reporting the end of the input.
        if is_over_limit() {
            return &[][..];
        }
        let rest = text.as_bytes().get(offset..).unwrap_or_default();
        let chunk = &rest[..rest.len().min(CHUNK_BYTES)];
        bytes_read.set(bytes_read.get() + chunk.len());
        chunk
    };
    let mut on_progress = |_: &ParseState| {
        if is_over_limit() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut on_progress);
    let tree = parser.parse_with_options(&mut read, None, Some(options));
    if is_over_limit() { None } else { tree }
}

/// Returns how deep the brackets nest. Brackets between quotes on one line do not count.
fn bracket_depth(text: &str) -> usize {
    let (mut depth, mut deepest, mut quote) = (0_usize, 0, None);
    for byte in text.bytes() {
        match (byte, quote) {
            (b'\n', _) => quote = None,
            (_, Some(opening)) if byte == opening => quote = None,
            (b'"' | b'\'' | b'`', None) => quote = Some(byte),
            (b'(' | b'[' | b'{', None) => depth += 1,
            (b')' | b']' | b'}', None) => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}
