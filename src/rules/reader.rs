//! Reads the student's files into a `Code`.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};
use harness_base::source::SourceFile;
use harness_languages::syntax::{self, Element, Grammar, Parsed, Role};
use harness_languages::{Language, SourceLine};
use tree_sitter::Node;

use super::bindings;
use super::code::{Code, Function, Surroundings, Token, Within};
use super::overloads::{Arguments, Parameters};

/// Tokens that make the code after them conditional, so that it may not run.
const BRANCHES: [&str; 19] = [
    "if", "for", "while", "loop", "switch", "match", "select", "try", "goto", "yield", "and", "or",
    "&&", "||", "?", "?.", "??", "=>", "lambda",
];
/// A node whose kind contains one of these words is a closure, whose body may never run.
const CLOSURE_KINDS: [&str; 4] = ["lambda", "closure", "func_literal", "function_expression"];
const TYPE_ARGUMENT_LISTS: [&str; 2] = ["type_arguments", "template_argument_list"];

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
            own_scopes: HashSet::new(),
            imports: Vec::new(),
            bases: HashSet::new(),
            bindings: Vec::new(),
            callers_words,
            course_names,
            files: Vec::new(),
            files_by_module: HashMap::new(),
        };
        for (index, file) in files.enumerate() {
            for part in &Path::new(&file.name).with_extension("") {
                let part = part.to_string_lossy().into_owned();
                code.files_by_module.entry(part).or_default().push(index);
            }
            code.files.push(file.clone());
            let parsed = language.grammar.parse(&file.text).with_context(|| {
                format!("{} is too tangled to be read for its rules", file.name)
            })?;
            let mut reader = Reader {
                code: &mut code,
                grammar: language.grammar,
                file: index,
                text: &file.text,
                in_macro: None,
                defined_at: HashSet::new(),
            };
            reader.read(&parsed);
        }
        Ok(code)
    }
}

/// Adds one file, or the text of one C macro, to a `Code`.
struct Reader<'a> {
    code: &'a mut Code,
    grammar: &'static Grammar,
    file: usize,
    text: &'a str,
    /// If the text is a macro's body, the macro's row in its file and the context of its
    /// definition.
    in_macro: Option<(usize, Within)>,
    /// The byte offsets of the names of the functions, classes and modules defined so far.
    defined_at: HashSet<usize>,
}

/// A node whose children are being read.
#[derive(Clone)]
struct Frame<'tree> {
    node: Node<'tree>,
    within: Within,
    /// The class that a function defined in this node would be a method of.
    class: Option<Rc<str>>,
    /// Whether the child that was read last marks the next child as a test.
    next_is_test: bool,
}

impl Reader<'_> {
    fn read(&mut self, parsed: &Parsed) {
        let (root, elements) = (parsed.root(), parsed.elements());
        let (_, within) = self.in_macro.unwrap_or_default();
        let mut stack = vec![Frame { node: root, within, class: None, next_is_test: false }];
        let mut cursor = root.walk();
        let mut has_node = cursor.goto_first_child();
        while let Some(outer) = stack.last_mut() {
            if !has_node {
                stack.pop();
                has_node = cursor.goto_parent() && cursor.goto_next_sibling();
                continue;
            }
            let (node, field) = (cursor.node(), cursor.field_name());
            if !is_ignored(node, outer.node, field, self.text) {
                let mut frame = Frame { node, next_is_test: false, ..outer.clone() };
                frame.within.parameters |= field.is_some_and(|it| it.starts_with("parameter"));
                if self.in_macro.is_none() {
                    self.enter(&mut frame, outer, elements.at(node));
                }
                if cursor.goto_first_child() {
                    stack.push(frame);
                    continue;
                }
                self.add_leaf(&frame, outer.node);
            }
            has_node = cursor.goto_next_sibling();
        }
    }

    fn add_leaf(&mut self, &Frame { node, within, .. }: &Frame, parent: Node) {
        let (first_row, _) = self.in_macro.unwrap_or_default();
        let row = first_row + node.start_position().row;
        let written = syntax::text_of(node, self.text);
        if node.kind() == "preproc_arg" && self.in_macro.is_none() {
            return self.add_macro(written, row, within);
        }
        if node.byte_range().is_empty() {
            return;
        }
        let is_in_closure = CLOSURE_KINDS.iter().any(|word| parent.kind().contains(word));
        if let Some(function) = within.function
            && (BRANCHES.contains(&node.kind()) || is_in_closure)
        {
            self.code.functions[function].has_branch = true;
        }
        if within.import
            && let Some(import) = self.code.imports.last_mut()
        {
            import.end = self.code.tokens.len() + 1;
        }
        let opens =
            |bracket, lists: &[&str]| node.kind() == bracket && lists.contains(&parent.kind());
        let opens_arguments = opens("(", &["argument_list", "arguments"]);
        let is_before_call = || self.text[parent.end_byte()..].trim_start().starts_with('(');
        self.code.tokens.push(Token {
            text: written.to_owned(),
            kind: node.kind().to_owned(),
            parent: parent.kind().to_owned(),
            within,
            defines: self.defined_at.contains(&node.start_byte()),
            arguments: opens_arguments.then(|| Arguments::of(parent, self.text)),
            leads_to_call: opens("<", &TYPE_ARGUMENT_LISTS).then(is_before_call),
            file: self.file,
            line: row + 1,
        });
    }

    /// The grammar leaves a macro's text unparsed, so it is parsed here as the body of a function.
    fn add_macro(&mut self, body: &str, row: usize, within: Within) {
        let is_statement = body.contains([';', '{'])
            || self.code.constructs.loop_keywords.iter().any(|keyword| body.starts_with(keyword));
        let assignment = if is_statement { "" } else { "_ = " };
        let text = format!("void f(){{ {assignment}{body}\n;}}");
        let Some(parsed) = self.grammar.parse(&text) else { return };
        let mut reader = Reader {
            code: self.code,
            grammar: self.grammar,
            file: self.file,
            text: &text,
            in_macro: Some((row, within)),
            defined_at: HashSet::new(),
        };
        reader.read(&parsed);
    }

    /// Records what the frame's node defines, and updates the frame for the nodes inside it.
    fn enter(&mut self, frame: &mut Frame, outer: &mut Frame, element: Option<&Element>) {
        if self.code.callers_words.is_some() {
            self.mark_demo(frame, outer);
        }
        if frame.node.is_named() {
            self.code.bindings.extend(bindings::of(frame.node, frame.within.function, self.text));
        }
        let Some(element) = element else { return };
        if element.role == Role::Import {
            frame.within.import = true;
            self.code.imports.push(self.code.tokens.len()..self.code.tokens.len());
        } else if element.role == Role::Module || element.role.can_have_methods() {
            self.enter_scope(frame, element);
        } else if element.role.is_callable() {
            self.enter_function(frame, element);
        }
    }

    /// Marks a main guard, or the code after a test's attribute or macro, as demo code.
    fn mark_demo(&self, frame: &mut Frame, outer: &mut Frame) {
        let (node, constructs) = (frame.node, self.code.constructs);
        let has_mark = |code: &str| constructs.demo_marks.iter().any(|mark| code.contains(mark));
        let is_main_guard = node.kind() == "if_statement"
            && syntax::field(node, "condition", self.text).is_some_and(has_mark);
        frame.within.demo |= is_main_guard || outer.next_is_test;

        let written = syntax::text_of(node, self.text);
        outer.next_is_test = match node.kind() {
            "attribute_item" => outer.next_is_test || has_mark(written),
            // The grammar reads `TEST_CASE("pops") { ... }` as a call, and then a separate block.
            "expression_statement" => {
                frame.within.function.is_none()
                    && !written.ends_with(';')
                    && (constructs.is_test)(written)
            }
            _ => false,
        };
    }

    fn enter_scope(&mut self, frame: &mut Frame, scope: &Element) {
        let Some(name) = scope.name.and_then(|written| parts_of_name(written).next()) else {
            return;
        };
        if scope.body.is_none() {
            return;
        }
        let name_text = syntax::text_of(name, self.text);
        self.defined_at.insert(name.start_byte());
        self.code.own_scopes.insert(name_text.to_owned());
        frame.class = scope.role.can_have_methods().then(|| name_text.into());

        // Every identifier in the class's header, apart from its own name, is taken to be a base
        // class or an interface.
        let Some(braces) = scope.node.child_by_field_name("body") else { return };
        let nodes = syntax::descendants(scope.node);
        let head = nodes.take_while(|node| node.start_byte() < braces.start_byte());
        let bases = head.filter(|node| node.kind().ends_with("identifier") && *node != name);
        self.code.bases.extend(bases.map(|base| syntax::text_of(base, self.text).to_owned()));
    }

    fn enter_function(&mut self, frame: &mut Frame, function: &Element) {
        let text = self.text;
        let mut qualifiers: Vec<_> = function.name.into_iter().flat_map(parts_of_name).collect();
        let own_name = qualifiers.pop();
        self.defined_at.extend(own_name.map(|name| name.start_byte()));

        let mut receiver_parts = function.receiver.into_iter().flat_map(parts_of_name);
        let receiver_type = receiver_parts.find(|part| part.kind() == "type_identifier");
        let written_class = qualifiers.pop().or(receiver_type);
        let mut class =
            frame.class.take().or(written_class.map(|it| syntax::text_of(it, text).into()));
        let mut is_property = own_name.is_some_and(|name| name.kind() == "property_identifier");

        let mut names = Vec::new();
        match function.name_in(text) {
            Some(whole) if is_operator_or_destructor(whole) => names.push(whole.to_owned()),
            _ => names.extend(own_name.map(|name| syntax::text_of(name, text).to_owned())),
        }
        if let Some(variable) = self.variable_assigned(function) {
            variable.defines = true;
            is_property |= variable.kind == "property_identifier";
            names.push(variable.text.clone());
        }
        if names.is_empty() {
            return;
        }
        if class.is_none() && is_property {
            class = Some(Rc::default());
        }

        let (node, constructs) = (function.node, self.code.constructs);
        let head_end = function.body.map_or(node.end_byte(), |body| body.start_byte());
        let head = &text[node.start_byte()..head_end];
        let is_called_by_others = self.code.callers_words.is_some();
        frame.within.demo |=
            is_called_by_others && (names[0] == "main" || (constructs.is_test)(head));
        self.code.functions.push(Function {
            names,
            class,
            takes_object: (constructs.takes_object)(head),
            parameters: function.parameters.and_then(|list| Parameters::of(list, text)),
            has_branch: false,
            outer: frame.within.function,
            is_demo: frame.within.demo,
            place: SourceLine::of(
                &self.code.files[self.file],
                syntax::line_of(own_name.unwrap_or(node)),
            ),
        });
        frame.within.function = Some(self.code.functions.len() - 1);
    }

    /// Returns the token `f` if the function that is being entered follows `f =`, `f :=` or `f:`.
    fn variable_assigned(&mut self, function: &Element) -> Option<&mut Token> {
        let [.., variable, sign] = self.code.tokens.as_mut_slice() else { return None };
        // A `:` before a function may instead end a class's header or a label, as in `public:`. So
        // only a function expression counts as assigned, and not a definition.
        let is_expression = !function.node.kind().ends_with("definition");
        let is_assigned = ["=", ":=", ":"].contains(&sign.text.as_str());
        if is_expression && is_assigned && variable.is_name() { Some(variable) } else { None }
    }
}

/// Whether a node is a comment, or code under `#if 0`.
fn is_ignored(node: Node, parent: Node, field: Option<&str>, text: &str) -> bool {
    let is_off =
        parent.kind() == "preproc_if" && syntax::field(parent, "condition", text) == Some("0");
    node.kind().contains("comment") || (is_off && field != Some("alternative"))
}

/// Whether this names a C++ operator or destructor. Such a name is kept whole, since it is more
/// than one identifier.
fn is_operator_or_destructor(name: &str) -> bool {
    name.starts_with('~') || name.contains("::~") || name.contains("operator")
}

/// Returns the identifiers in a name such as `Stack<T>::push`, without its type arguments.
fn parts_of_name(name: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut skipped_to = 0;
    syntax::descendants(name).filter(move |node| {
        if TYPE_ARGUMENT_LISTS.contains(&node.kind()) {
            skipped_to = skipped_to.max(node.end_byte());
        }
        node.start_byte() >= skipped_to
            && node.child_count() == 0
            && node.kind().ends_with("identifier")
    })
}
