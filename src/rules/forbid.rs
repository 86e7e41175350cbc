//! Calls and imports of what an exercise forbids.

use super::Found;
use super::code::{Code, Token};
use super::names::{Manner, Names, Receiver, Use};

struct Import<'a> {
    token: &'a Token,
    /// The module's path, then what is taken from it. A header's name is one part.
    parts: Vec<&'a str>,
}

pub fn uses(code: &Code, forbidden: &[String]) -> Vec<Found> {
    let (names, imports) = (Names::of(code), imports(code));
    let mut found = Vec::new();
    for import in imports.iter().filter(|import| !import.token.within.demo) {
        let is_taken = |name: &&String| {
            import.parts == [name.as_str()] || is_among(&parts(name), &import.parts)
        };
        let name = forbidden.iter().find(is_taken);
        found.extend(name.map(|name| {
            (code.place(import.token), format!("this imports {name}, which is forbidden"))
        }));
    }
    for used in names.uses() {
        let is_own = || {
            let is_own_type = used.receiver == Receiver::None && code.scopes.contains(used.path[0]);
            is_own_type || names.is_parameter(&used) || !names.targets(&used).is_empty()
        };
        if let Some(name) =
            forbidden.iter().find(|name| is_meant(code, &imports, &used, &parts(name)))
            && !is_own()
        {
            let verb = if matches!(used.manner, Manner::Called(_)) { "calls" } else { "uses" };
            found.push((code.place(used.token), format!("this {verb} {name}, which is forbidden")));
        }
    }
    found
}

fn parts(name: &str) -> Vec<&str> {
    name.split(['.', ':', '/', '"']).filter(|part| !part.is_empty()).collect()
}

/// Whether all that are wanted are there, in order.
fn is_among(wanted: &[&str], parts: &[&str]) -> bool {
    let mut parts = parts.iter();
    wanted.iter().all(|wanted| parts.any(|part| part == wanted))
}

fn is_meant(code: &Code, imports: &[Import], used: &Use, forbidden: &[&str]) -> bool {
    let Some((last, module)) = forbidden.split_last() else { return false };
    let is_last = used.path.last() == Some(last);
    match used.receiver {
        Receiver::Library => {
            is_among(forbidden, &used.path)
                || forbidden.ends_with(&used.path)
                || (is_last && is_imported(imports, module, used.path[0]))
        }
        Receiver::None => {
            let is_open = module.first().copied() == code.constructs.open_namespace;
            is_last && (module.is_empty() || is_open || is_imported(imports, module, "*"))
        }
        // `self.max` is a field, unless it is a method of the student's.
        Receiver::Own if used.manner == Manner::HandedOn => false,
        Receiver::Own | Receiver::Object => {
            is_last && (module.is_empty() || used.path.ends_with(forbidden))
        }
    }
}

/// Whether `name` stands for the module, or, as `*`, for all that is in it.
fn is_imported(imports: &[Import], module: &[&str], name: &str) -> bool {
    imports.iter().any(|import| import.parts.contains(&name) && is_among(module, &import.parts))
}

/// Without those of the student's own modules.
fn imports(code: &Code) -> Vec<Import<'_>> {
    let required = (0..code.tokens.len())
        .filter(|&at| Some(code.text(at)) == code.constructs.importer && code.text(at + 1) == "(");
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
        // Go's `import "sort"` in sort.go means the library's.
        let is_own = |first: &&str| {
            code.is_own_module(first, token) || code.constructs.selves.contains(first)
        };
        if !found.first().is_some_and(is_own) {
            imports.push(Import { token, parts: found });
        }
    }
    imports
}
