//! Finds the calls and imports of names that an exercise forbids.

use std::collections::{HashMap, HashSet};

use super::code::{Code, Found, Token};
use super::names::{Names, Receiver, Use, UseKind};
use super::targets::Targets;

struct Import<'a> {
    token: &'a Token,
    /// The module's path, followed by the names that are imported from it. A header's name is one
    /// part.
    parts: Vec<&'a str>,
}

/// A forbidden name, and the ways in which the code could reach it.
struct Forbidden<'a> {
    written: &'a str,
    parts: Vec<&'a str>,
    /// The names under which the code imports the module that holds this name. They include `*` if
    /// the whole module is imported.
    module_names: HashSet<&'a str>,
    /// If the forbidden name is a module or header, the names from it that code can use without
    /// importing it.
    supplied: HashSet<&'a str>,
}

pub fn uses(code: &Code, forbidden: &[String]) -> Vec<Found> {
    let (names, imports) = (Names::of(code), imports(code));
    let forbidden: Vec<_> = forbidden.iter().map(|it| Forbidden::new(it, code, &imports)).collect();
    let mut found = Vec::new();
    for import in imports.iter().filter(|import| !import.token.within.demo) {
        if let Some(name) = forbidden.iter().find(|name| name.is_imported_by(code, import)) {
            let words = format!("this imports {}, which is forbidden", name.written);
            found.push((code.place(import.token), words));
        }
    }
    let imported: HashSet<_> = (code.tokens.iter())
        .filter(|token| token.within.import)
        .map(|token| token.text.as_str())
        .collect();
    let suppliers = suppliers(code);
    let mut targets = Targets::of(code, &names);
    for used in names.uses() {
        let is_declared = |name: &str| {
            names.is_variable(name) || imported.contains(name) || code.course_names.contains(name)
        };
        let supplied = match (used.receiver, &used.path[..]) {
            (Receiver::Library, [first, name, ..])
                if Some(*first) == code.constructs.open_namespace =>
            {
                Some(*name)
            }
            (Receiver::None | Receiver::Library, [name, ..]) if !is_declared(name) => Some(*name),
            _ => None,
        };
        let supplied = supplied.and_then(|name| Some((name, *suppliers.get(name)?)));
        let Some(name) = forbidden.iter().find(|name| name.is_meant(code, &used, supplied)) else {
            continue;
        };
        let is_own_type = used.receiver == Receiver::None && code.own_scopes.contains(used.path[0]);
        if is_own_type || names.is_parameter(&used) || targets.find(&used).is_some() {
            continue;
        }
        let verb = if matches!(used.use_kind, UseKind::Called(_)) { "calls" } else { "uses" };
        let what = match supplied {
            Some((member, _)) if member != name.written && name.supplied.contains(member) => {
                format!("{member} from {}", name.written)
            }
            _ => name.written.to_owned(),
        };
        found.push((code.place(used.token), format!("this {verb} {what}, which is forbidden")));
    }
    found
}

/// Maps each name that works without an import to its module or header.
fn suppliers(code: &Code) -> HashMap<&'static str, &'static str> {
    let mut suppliers = HashMap::new();
    for module in code.constructs.supplied.iter().copied().flatten() {
        for name in module.names.split_whitespace() {
            suppliers.entry(name).or_insert(module.spellings[0]);
        }
    }
    suppliers
}

impl<'a> Forbidden<'a> {
    fn new(written: &'a str, code: &Code, imports: &[Import<'a>]) -> Self {
        let own = parts(written);
        let module = &own[..own.len().saturating_sub(1)];
        let of_module = imports.iter().filter(|import| is_among(module, &import.parts));
        let module_names = of_module.flat_map(|import| import.parts.iter().copied()).collect();
        let modules = code.constructs.supplied.iter().copied().flatten();
        let supplied = modules
            .filter(|module| module.spellings.contains(&written))
            .flat_map(|module| module.names.split_whitespace());
        Self { written, module_names, supplied: supplied.collect(), parts: own }
    }

    fn is_imported_by(&self, code: &Code, import: &Import) -> bool {
        let is_other_spelling = |header: &str| {
            let mut modules = code.constructs.supplied.iter().copied().flatten();
            modules.any(|it| it.spellings.contains(&header) && it.spellings.contains(&self.written))
        };
        matches!(import.parts[..], [only] if only == self.written || is_other_spelling(only))
            || is_among(&self.parts, &import.parts)
    }

    /// Whether the name in `used` refers to this forbidden name. If `used` starts with a name that
    /// is available without an import, `supplied` holds that name and the module that it comes
    /// from.
    fn is_meant(&self, code: &Code, used: &Use, supplied: Option<(&str, &str)>) -> bool {
        let Some((last, module)) = self.parts.split_last() else { return false };
        if let Some((name, supplier)) = supplied
            && (self.supplied.contains(name)
                || (name == *last && is_among(module, &parts(supplier))))
        {
            return true;
        }
        let is_last = used.path.last() == Some(last);
        match used.receiver {
            Receiver::Library => {
                is_among(&self.parts, &used.path)
                    || self.parts.ends_with(&used.path)
                    // `heap.Push` means `container/heap`, even if the harness adds the import.
                    || used.path[0] == *last
                    || (is_last && self.module_names.contains(used.path[0]))
            }
            Receiver::None => {
                let is_open = module.first().copied() == code.constructs.open_namespace;
                is_last && (module.is_empty() || is_open || self.module_names.contains("*"))
            }
            // `self.max` without a call is a field or the student's own method, so it is never the
            // forbidden function.
            Receiver::Own if used.use_kind == UseKind::PassedAsValue => false,
            Receiver::Own | Receiver::Object => {
                is_last && (module.is_empty() || used.path.ends_with(&self.parts))
            }
        }
    }
}

fn parts(name: &str) -> Vec<&str> {
    name.split(['.', ':', '/', '"']).filter(|part| !part.is_empty()).collect()
}

/// Whether all the wanted parts are among `parts`, in the same order.
fn is_among(wanted: &[&str], parts: &[&str]) -> bool {
    let mut parts = parts.iter();
    wanted.iter().all(|wanted| parts.any(|part| part == wanted))
}

/// Returns the file's imports, except those of the student's own modules.
fn imports(code: &Code) -> Vec<Import<'_>> {
    let required = (0..code.tokens.len()).filter(|&at| {
        Some(code.text(at)) == code.constructs.import_function && code.text(at + 1) == "("
    });
    let required = required.map(|at| at + 2..(at + 5).min(code.tokens.len()));
    let mut imports = Vec::new();
    for range in code.imports.iter().cloned().chain(required) {
        let tokens = &code.tokens[range.clone()];
        let Some(token) = tokens.first() else { continue };
        let is_header = token.text.starts_with('#');
        let mut found = Vec::new();
        for (at, token) in range.zip(tokens) {
            if token.kind.contains("string") && is_header {
                found.push(token.text.trim_matches(['<', '>']));
            } else if token.kind.contains("string") {
                found.extend(parts(&token.text));
            } else if token.text == "*"
                || (token.is_name() && code.text(at.wrapping_sub(1)) != "as")
            {
                found.push(&token.text);
            }
        }
        // An import of the student's own module is skipped. The importing file does not count as
        // such a module, so Go's `import "sort"` in sort.go means the standard library's package.
        let is_own = |first: &&str| {
            code.is_own_module(first, token) || code.constructs.self_words.contains(first)
        };
        if !found.first().is_some_and(is_own) {
            imports.push(Import { token, parts: found });
        }
    }
    imports
}
