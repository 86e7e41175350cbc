//! Makes copies of the code under test that behave the same, but cannot be told apart by their looks.
//!
//! A copy loses its comments. Each of its functions gets statements that do nothing, and the text
//! of every version is added as comments, a random number of times. So no two copies have the same
//! size, hash or compiled code, and any line that is in one is quoted in all.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use harness_base::notebook;
use harness_base::source::SourceFile;
use harness_languages::syntax::{self, Edit, Role};
use harness_languages::{Language, Program};
use tree_sitter::Node;

use crate::exercise::StudentTests;

const MOST_REPEATS: usize = 3;

pub struct Disguiser<'a> {
    language: &'static Language,
    /// The different texts that each file has among the versions, without comments, by its name.
    texts: BTreeMap<&'a str, BTreeSet<String>>,
}

impl<'a> Disguiser<'a> {
    pub fn of(tests: &'a StudentTests) -> Self {
        let mut texts = BTreeMap::<_, BTreeSet<_>>::new();
        let versions = tests.references.iter().chain(&tests.mistakes);
        let files = versions.flat_map(|solution| solution.program.sources.all());
        for file in files.filter(|file| tests.language.takes(&file.name)) {
            let code = without_comments(tests.language, &file.text);
            texts.entry(file.name.as_str()).or_default().insert(code);
        }
        Self { language: tests.language, texts }
    }

    pub fn copy(&self, program: &Program, random: &mut Rng) -> Program {
        let mut copy = program.clone();
        for file in std::iter::once(&mut copy.sources.main).chain(&mut copy.sources.others) {
            if let Some(versions) = self.texts.get(file.name.as_str()) {
                file.text = self.disguised(file, versions, random);
            }
        }
        copy
    }

    fn disguised(
        &self,
        file: &SourceFile,
        versions: &BTreeSet<String>,
        random: &mut Rng,
    ) -> String {
        let (language, comment) = (self.language, self.language.comment);
        let mut text = without_comments(language, &file.text);
        // A file that is the same in every version tells nothing, and is quicker to build as it is.
        if versions.len() > 1 {
            text = with_idle_statements(language, &text, random);
            let mut quoted = Vec::new();
            for version in versions {
                quoted.extend(std::iter::repeat_n(version, random.usize(1..=MOST_REPEATS)));
            }
            random.shuffle(&mut quoted);
            for line in quoted.iter().flat_map(|version| version.lines()) {
                // In C++, a backslash would continue the comment, which draws a warning.
                text += &format!("\n{comment} {}", line.trim_end_matches('\\'));
            }
            text += &format!("\n{comment} {}\n\n", "-".repeat(random.usize(..1000)));
        }
        if notebook::is_converted(&file.text) {
            return notebook::heading(&notebook::notebook_name(&file.name)) + &text;
        }
        text
    }
}

pub fn without_comments(language: &Language, text: &str) -> String {
    let Some(parsed) = language.grammar.parse(text) else { return text.to_owned() };
    let comments = parsed.nodes().filter(|node| node.kind().ends_with("comment"));
    let code = syntax::edited(text, comments.map(|node| (node.byte_range(), " ".to_owned())));
    // Without this, a file would differ from another only by the comments at its top.
    format!("{}\n", code.trim())
}

fn with_idle_statements(language: &Language, text: &str, random: &mut Rng) -> String {
    let Some(parsed) = language.grammar.parse(text) else { return text.to_owned() };
    let elements = parsed.elements();
    let mut edits = Vec::new();
    for function in parsed.nodes().filter(|node| !node.has_error()) {
        let element = elements.at(function).filter(|element| element.role == Role::Function);
        let Some(body) = element.and_then(|element| element.body) else { continue };
        let head = &text[function.start_byte()..body.start_byte()];
        for _ in 0..random.usize(1..=MOST_REPEATS) {
            edits.extend(idle_statement(language, text, head, body, random.u32(..1 << 31)));
        }
    }
    syntax::edited(text, edits)
}

/// Returns an edit that puts a statement with no effect at the start of a function's body, unless
/// the language allows none there.
fn idle_statement(
    language: &Language,
    text: &str,
    head: &str,
    body: Node,
    number: u32,
) -> Option<Edit> {
    let inside_brace = body.start_byte() + 1;
    let (at, statement) = match (language.id, body.kind()) {
        ("python", _) => {
            let at = syntax::children(body).iter().find(|it| !is_docstring(it))?.start_byte();
            let indent = text[..at].rsplit('\n').next()?;
            let separator =
                if indent.trim().is_empty() { format!("\n{indent}") } else { "; ".to_owned() };
            (at, format!("(lambda: {number}){separator}"))
        }
        ("java", "block") => (inside_brace, format!(" int idle{number} = {number};")),
        ("cpp", "compound_statement")
            if !head.contains("constexpr") && !head.contains("consteval") =>
        {
            (inside_brace, format!(" volatile int idle{number} = {number}; (void) idle{number};"))
        }
        _ => return None,
    };
    Some((at..at, statement))
}

fn is_docstring(statement: &Node) -> bool {
    statement.kind() == "expression_statement"
        && statement.named_child(0).is_some_and(|value| value.kind().ends_with("string"))
}
