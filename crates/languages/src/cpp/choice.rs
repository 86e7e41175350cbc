//! Finds which of the student's functions may be an entry, and in which ways to try calling each.

use harness_base::value::Api;

use super::call::{Entry, Receiver};
use crate::native::GeneratedCall;
use crate::native::outline::{Function, Outline};

pub(crate) fn calls(outline: &Outline, api: &Api, index: usize) -> Vec<GeneratedCall> {
    let signature = &api.entries[index];
    let entry = |function, receiver| Entry { index, signature, outline, function, receiver };
    let named = |found: &&Function| signature.rank(&found.name).is_some();
    let mut functions: Vec<_> = outline.functions.iter().filter(named).cloned().collect();
    let is_declared = !functions.is_empty();
    functions.retain(|function| outline.is_defined(function));

    let (found, guessed): (Vec<_>, Vec<_>) = if let Some(class) = api.class() {
        let names = outline.words.iter().filter(|word| class.rank(word).is_some());
        let is_type = |name: &&String| {
            outline.classes.contains_key(*name)
                || outline.aliases.contains_key(*name)
                || outline.has_syntax_error
        };
        let Some(name) = names.filter(is_type).min_by_key(|name| class.rank(name)) else {
            return Vec::new();
        };
        let path = outline.classes.get(name).map_or(vec![name.clone()], |class| class.path.clone());
        let receiver = if index == 0 { Receiver::Constructed } else { Receiver::Kept };
        let member = |function| entry(Function { scope: path.clone(), ..function }, receiver);
        // Another class's method counts, since it may be inherited.
        functions.retain(|function| outline.is_member(function));
        functions
            .sort_by_key(|f| (f.scope.last() != Some(name), signature.rank(&f.name), f.is_private));
        let hidden = outline
            .apparent_functions
            .iter()
            .filter(|w| outline.has_syntax_error && signature.rank(w).is_some());
        // A class that declares no constructor has an implicit one.
        let implicit = if index == 0 && !is_declared { Some(name) } else { None };
        let guess = |name: &String| member(Function { name: name.clone(), ..Function::default() });
        (functions.into_iter().map(member).collect(), hidden.chain(implicit).map(guess).collect())
    } else {
        functions.sort_by_key(|function| {
            let in_solution = function.scope.last().is_some_and(|class| class == "Solution");
            let rank = signature.rank(&function.name);
            (rank, !in_solution, function.is_private, function.scope.len())
        });
        let with_receiver = |function: Function| {
            let receiver = receiver_of(&function, outline);
            entry(function, receiver)
        };
        let is_unwritten = is_declared && functions.is_empty();
        let names = outline.words.iter().filter(|w| !is_unwritten && signature.rank(w).is_some());
        (
            functions.into_iter().map(with_receiver).collect(),
            names.flat_map(|name| guesses(outline, name)).map(|(f, to)| entry(f, to)).collect(),
        )
    };

    let definitions = found.iter().filter(|entry| entry.function.definition.is_some()).count();
    let mut calls = Vec::new();
    for entry in found.iter().filter(|entry| entry.takes_the_arguments()) {
        let is_constructor = entry.receiver == Receiver::Constructed;
        if !is_constructor {
            calls.push(entry.with_own_types());
        }
        // If the student defined only one global function of this name, any overloads belong to the
        // standard library. Use the student's exact parameter types, so that no library overload is
        // called instead.
        let is_alone = definitions == 1 && entry.function.scope.is_empty();
        if is_constructor || is_alone {
            calls.push(entry.with_written_types());
        }
        calls.push(entry.with_usual_types());
    }
    calls.extend(found.iter().filter_map(Entry::in_c_style));
    calls.extend(guessed.iter().map(Entry::with_usual_types));
    let mut distinct = Vec::new();
    for call in calls {
        if !distinct.contains(&call) {
            distinct.push(call);
        }
    }
    distinct
}

fn receiver_of(function: &Function, outline: &Outline) -> Receiver {
    if !outline.is_member(function) || function.is_static {
        return Receiver::None;
    }
    let mut constructors = outline.functions.iter().filter(|other| {
        other.scope == function.scope && function.scope.last() == Some(&other.name)
    });
    let bases = |of: &Function| Vec::from_iter(of.params.iter().map(|p| p.base.clone()));
    let shares_arguments = constructors.clone().all(|constructor| constructor.required > 0)
        && constructors.any(|constructor| bases(constructor) == bases(function));
    if shares_arguments { Receiver::MadeWithArguments } else { Receiver::Made }
}

/// Guesses how to call an entry that is inherited, is a lambda, or is hidden from the parser by
/// macros.
fn guesses(outline: &Outline, name: &str) -> Vec<(Function, Receiver)> {
    let function = |scope| Function { scope, name: name.to_owned(), ..Function::default() };
    let class = outline.words.get("Solution").or(outline.classes.keys().next());
    let member = class.map(|class| (function(vec![class.clone()]), Receiver::Made));
    // Guess a free function only if the file seems to define the name. A name that it merely uses,
    // such as `gcd`, could be the standard library's.
    let may_be_free = (outline.has_syntax_error && outline.apparent_functions.contains(name))
        || outline.variables.contains(name);
    let mut guesses = Vec::from_iter(member);
    if may_be_free {
        guesses.push((function(Vec::new()), Receiver::None));
    }
    guesses
}
