//! The student's files as one list of tokens, each of which knows where in the syntax it stands.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};
use harness_base::source::SourceFile;
use harness_languages::rule_support::Constructs;
use harness_languages::{Language, SourceLine, syntax};
use tree_sitter::Node;

use super::holders::{self, Binding};
use super::overloads::{Arguments, Parameters};
use harness_languages::syntax::{Element, Parsed, Role};

/// A macro's text is read as the body of a function.
const AROUND_MACRO: (&str, &str) = ("void f(){ _ = ", "\n;}");

/// The tokens after which some code may be left unrun.
const BRANCHES: [&str; 19] = [
    "if", "for", "while", "loop", "switch", "match", "select", "try", "goto", "yield", "and", "or",
    "&&", "||", "?", "?.", "??", "=>", "lambda",
];

/// What the exercise's own code tells about the student's.
#[derive(Default)]
pub struct Surroundings {
    /// The words of the code that calls the student's. None if theirs is the main program.
    pub callers_words: Option<HashSet<String>>,
    /// What the course's files declare.
    pub course_names: HashSet<String>,
}

pub struct Code {
    pub(super) constructs: &'static Constructs,
    /// Without comments.
    pub(super) tokens: Vec<Token>,
    pub(super) functions: Vec<Function>,
    /// The student's types, and the modules that they declare.
    pub(super) scopes: HashSet<String>,
    /// The tokens of each.
    pub(super) imports: Vec<Range<usize>>,
    /// The names that the heads of the student's classes extend or implement.
    pub(super) bases: HashSet<String>,
    pub(super) bindings: Vec<Binding>,
    pub(super) callers_words: Option<HashSet<String>>,
    pub(super) course_names: HashSet<String>,
    files: Vec<String>,
    /// The files that have each name as their stem or as a folder.
    modules: HashMap<String, Vec<usize>>,
}

#[derive(Default)]
pub(super) struct Token {
    pub text: String,
    pub kind: String,
    /// The kind of the node that holds it.
    pub parent: String,
    pub within: Within,
    /// It is the name in a definition.
    pub defines: bool,
    /// For the `(` of a call, the arguments that follow.
    pub arguments: Option<Arguments>,
    /// For the `<` of type arguments, whether a `(` follows them.
    pub leads_to_call: Option<bool>,
    file: usize,
    line: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Within {
    /// The innermost that has a name.
    pub function: Option<usize>,
    pub parameters: bool,
    pub import: bool,
    /// The student's own `main` or tests, which play no part when other code calls theirs.
    pub demo: bool,
}

pub(super) struct Function {
    /// Its own, and the one that it is assigned to.
    pub names: Vec<String>,
    /// Empty for a member of an object that has no class.
    pub class: Option<Rc<str>>,
    pub takes_object: bool,
    /// None if it takes any number.
    pub parameters: Option<Parameters>,
    /// Whether any of its code may be left unrun.
    pub has_branch: bool,
    pub outer: Option<usize>,
    pub is_demo: bool,
    pub place: SourceLine,
}

/// A node that is being read.
#[derive(Clone)]
struct Frame<'t> {
    node: Node<'t>,
    within: Within,
    class: Option<Rc<str>>,
    /// The child that was read last marks the next as a test.
    marks_next: bool,
}

impl Token {
    pub fn is_on_line_of(&self, other: &Self) -> bool {
        (self.file, self.line) == (other.file, other.line)
    }

    pub fn is_name(&self) -> bool {
        self.kind.ends_with("identifier")
            || ["this", "self", "super", "crate"].contains(&self.kind.as_str())
    }
}

impl Code {
    pub fn read<'a>(
        language: &'static Language,
        files: impl Iterator<Item = &'a SourceFile>,
        Surroundings { callers_words, course_names }: Surroundings,
    ) -> Result<Self> {
        let mut code = Self {
            constructs: &language.rules.constructs,
            tokens: Vec::new(),
            functions: Vec::new(),
            scopes: HashSet::new(),
            imports: Vec::new(),
            bases: HashSet::new(),
            bindings: Vec::new(),
            callers_words,
            course_names,
            files: Vec::new(),
            modules: HashMap::new(),
        };
        for file in files {
            for part in &Path::new(&file.name).with_extension("") {
                let part = part.to_string_lossy().into_owned();
                code.modules.entry(part).or_default().push(code.files.len());
            }
            code.files.push(file.name.clone());
            let parsed = language.grammar.parse(&file.text).with_context(|| {
                format!("{} is too tangled to be read for its rules", file.name)
            })?;
            code.add(language, &parsed, None);
        }
        Ok(code)
    }

    /// Whether the two differ only in comments and spacing.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let (own, others) = (self.tokens.iter(), other.tokens.iter());
        own.map(|token| &token.text).eq(others.map(|token| &token.text))
    }

    pub(super) fn place(&self, token: &Token) -> SourceLine {
        SourceLine { file: self.files[token.file].clone(), line: token.line }
    }

    /// Whether it names a type or module of the student's, or a file or folder other than the token's.
    pub(super) fn is_own_module(&self, name: &str, from: &Token) -> bool {
        self.scopes.contains(name)
            || self.modules.get(name).is_some_and(|files| files.iter().any(|&it| it != from.file))
    }

    /// Empty outside the list, as at `0 - 1`.
    pub(super) fn text(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &token.text)
    }

    /// `in_macro` gives the row and the surroundings of a macro whose text this is.
    fn add(&mut self, language: &Language, parsed: &Parsed, in_macro: Option<(usize, Within)>) {
        let (root, text, elements) = (parsed.root(), parsed.text, parsed.elements());
        let (first_row, within) = in_macro.unwrap_or_default();
        let mut stack = vec![Frame { node: root, within, class: None, marks_next: false }];
        let (mut cursor, mut defined) = (root.walk(), HashSet::new());
        let mut has_node = cursor.goto_first_child();
        while let Some(outer) = stack.last_mut() {
            if !has_node {
                stack.pop();
                has_node = cursor.goto_parent() && cursor.goto_next_sibling();
                continue;
            }
            let node = cursor.node();
            if !is_ignored(node, outer.node, cursor.field_name(), text) {
                let mut frame = Frame { node, marks_next: false, ..outer.clone() };
                frame.within.parameters |=
                    cursor.field_name().is_some_and(|it| it.starts_with("parameter"));
                if in_macro.is_none() {
                    self.enter(&mut frame, outer, elements.at(node), text, &mut defined);
                }
                if cursor.goto_first_child() {
                    stack.push(frame);
                    continue;
                }
                let row = first_row + node.start_position().row;
                if node.kind() == "preproc_arg" && in_macro.is_none() {
                    self.add_macro(language, syntax::text_of(node, text), row, frame.within);
                } else if !node.byte_range().is_empty() {
                    let defines = defined.contains(&node.start_byte());
                    self.push(Token { defines, line: row + 1, ..token(&frame, outer.node, text) });
                }
            }
            has_node = cursor.goto_next_sibling();
        }
    }

    fn push(&mut self, token: Token) {
        let is_in_closure = ["lambda", "closure", "func_literal", "function_expression"]
            .iter()
            .any(|it| token.parent.contains(it));
        if let Some(function) = token.within.function
            && (BRANCHES.contains(&token.kind.as_str()) || is_in_closure)
        {
            self.functions[function].has_branch = true;
        }
        if let Some(import) = self.imports.last_mut().filter(|_| token.within.import) {
            import.end = self.tokens.len() + 1;
        }
        self.tokens.push(Token { file: self.files.len() - 1, ..token });
    }

    fn add_macro(&mut self, language: &Language, body: &str, row: usize, within: Within) {
        let (before, after) = AROUND_MACRO;
        let is_statement = body.contains([';', '{'])
            || self.constructs.loops.iter().any(|it| body.starts_with(it));
        let before = if is_statement { before.trim_end_matches("_ = ") } else { before };
        let text = format!("{before}{body}{after}");
        if let Some(parsed) = language.grammar.parse(&text) {
            self.add(language, &parsed, Some((row, within)));
        }
    }

    /// Notes what the frame's node defines, and what holds for all inside it.
    fn enter(
        &mut self,
        frame: &mut Frame,
        outer: &mut Frame,
        element: Option<&Element>,
        text: &str,
        defined: &mut HashSet<usize>,
    ) {
        let (node, kinds) = (frame.node, self.constructs);
        let kind = node.kind();
        let is_marked = |node: Node| {
            kinds.demo_marks.iter().any(|mark| syntax::text_of(node, text).contains(mark))
        };
        if self.callers_words.is_some() {
            let is_guard = kind == "if_statement"
                && node.child_by_field_name("condition").is_some_and(is_marked);
            frame.within.demo |= is_guard || outer.marks_next;
            // A test's macro with a string in it is read as a call, and its body as the next block.
            let is_test_macro = kind == "expression_statement"
                && frame.within.function.is_none()
                && !syntax::text_of(node, text).ends_with(';')
                && (kinds.is_test)(syntax::text_of(node, text));
            outer.marks_next =
                is_test_macro || kind == "attribute_item" && (outer.marks_next || is_marked(node));
        }
        if !node.is_named() {
            return;
        }
        self.bindings.extend(holders::bindings(node, frame.within.function, text));
        let Some(element) = element else { return };
        if element.role == Role::Import {
            frame.within.import = true;
            self.imports.push(self.tokens.len()..self.tokens.len());
        } else if element.role.can_have_methods() || element.role == Role::Module {
            let Some(name) = element.name.and_then(|named| names_in(named).next()) else { return };
            if element.body.is_some() {
                defined.insert(name.start_byte());
                self.scopes.insert(syntax::text_of(name, text).to_owned());
                frame.class =
                    element.role.can_have_methods().then(|| syntax::text_of(name, text).into());
                self.add_bases(node, name, text);
            }
        } else if element.role.is_callable() {
            self.enter_function(frame, element, text, defined);
        }
    }

    fn add_bases(&mut self, class: Node, name: Node, text: &str) {
        let Some(body) = class.child_by_field_name("body") else { return };
        let head = syntax::descendants(class).take_while(|it| it.start_byte() < body.start_byte());
        let names = head.filter(|it| it.kind().ends_with("identifier") && *it != name);
        self.bases.extend(names.map(|it| syntax::text_of(it, text).to_owned()));
    }

    fn enter_function(
        &mut self,
        frame: &mut Frame,
        element: &Element,
        text: &str,
        defined: &mut HashSet<usize>,
    ) {
        let (node, said) = (frame.node, |node| syntax::text_of(node, text).to_owned());
        let written = element.name;
        let mut path: Vec<_> = written.into_iter().flat_map(names_in).collect();
        let own = path.pop();
        defined.extend(own.map(|name| name.start_byte()));
        let receiver = element
            .receiver
            .and_then(|it| names_in(it).find(|name| name.kind() == "type_identifier"));
        let mut class =
            frame.class.take().or(path.pop().or(receiver).map(|name| said(name).into()));
        let mut is_member = own.is_some_and(|name| name.kind() == "property_identifier");
        // An operator or a destructor has more to its name than an identifier.
        let is_odd = |name: &String| {
            name.starts_with('~') || name.contains("::~") || name.contains("operator")
        };
        let mut names = Vec::from_iter(written.map(said).filter(is_odd).or(own.map(said)));

        let at = self.tokens.len().wrapping_sub(2);
        if ["=", ":=", ":"].contains(&self.text(at.wrapping_add(1)))
            && !node.kind().ends_with("definition")
            && let Some(name) = self.tokens.get_mut(at).filter(|token| token.is_name())
        {
            name.defines = true;
            is_member |= name.kind == "property_identifier";
            names.push(name.text.clone());
        }
        if names.is_empty() {
            return;
        }
        class = class.or(is_member.then(Rc::default));
        let body = element.body.map_or(node.end_byte(), |body| body.start_byte());
        let head = &text[node.start_byte()..body];
        frame.within.demo |=
            self.callers_words.is_some() && (names[0] == "main" || (self.constructs.is_test)(head));
        self.functions.push(Function {
            names,
            class,
            takes_object: (self.constructs.takes_object)(head),
            parameters: element.parameters.and_then(|list| Parameters::of(list, text)),
            has_branch: false,
            outer: frame.within.function,
            is_demo: frame.within.demo,
            place: SourceLine {
                file: self.files[self.files.len() - 1].clone(),
                line: own.unwrap_or(node).start_position().row + 1,
            },
        });
        frame.within.function = Some(self.functions.len() - 1);
    }
}

/// A comment, or what stands under `#if 0`.
fn is_ignored(node: Node, parent: Node, field: Option<&str>, text: &str) -> bool {
    let is_off =
        parent.kind() == "preproc_if" && syntax::field(parent, "condition", text) == Some("0");
    node.kind().contains("comment") || (is_off && field != Some("alternative"))
}

fn token(&Frame { node, within, .. }: &Frame, parent: Node, text: &str) -> Token {
    let opens = |bracket, lists: &[&str]| node.kind() == bracket && lists.contains(&parent.kind());
    Token {
        text: syntax::text_of(node, text).to_owned(),
        kind: node.kind().to_owned(),
        parent: parent.kind().to_owned(),
        within,
        arguments: opens("(", &["argument_list", "arguments"]).then(|| Arguments::of(parent, text)),
        leads_to_call: opens("<", &["type_arguments", "template_argument_list"])
            .then(|| text[parent.end_byte()..].trim_start().starts_with('(')),
        ..Token::default()
    }
}

/// The parts of a name such as `Stack<T>::push`, without its type arguments.
fn names_in(name: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut skipped_to = 0;
    syntax::descendants(name).filter(move |node| {
        if ["type_arguments", "template_argument_list"].contains(&node.kind()) {
            skipped_to = skipped_to.max(node.end_byte());
        }
        node.start_byte() >= skipped_to
            && node.child_count() == 0
            && node.kind().ends_with("identifier")
    })
}
