//! Checks that some function which the solution uses can call itself, directly or not.

use std::collections::{BTreeSet, HashMap, HashSet};

use harness_base::reach;
use harness_languages::SourceLine;

use super::code::{Code, Function};
use super::names::{Names, UseKind};
use super::targets::Targets;

/// The functions that each function may call. The first nodes are the functions. Each later node
/// stands for a group of functions, any of which one call may mean.
type Graph = Vec<BTreeSet<usize>>;

/// Returns `None` if the solution has recursion. Otherwise, returns a message and the line to show
/// it at.
pub fn lack_of_recursion(code: &Code) -> Option<(Option<SourceLine>, String)> {
    let names = Names::of(code);
    let (calls, entries) = (calls(code, &names), entries(code));
    let used = used(code, &names, &entries);
    let mut recursive = on_or_before_cycles(&calls);
    recursive.retain(|&index| index < code.functions.len());
    if recursive.iter().any(|index| used.contains(index)) {
        return None;
    }
    let recursive = recursive.last().map(|&index| &code.functions[index]);
    Some(match (recursive, entries.first().map(|&index| &code.functions[index])) {
        (Some(unused), _) => (
            Some(unused.place.clone()),
            format!("{} has recursion, but the solution never calls it", unused.names[0]),
        ),
        (None, Some(entry)) => (
            Some(entry.place.clone()),
            format!(
                "there is no recursion: neither {} nor a function that it calls leads back to itself",
                entry.names[0]
            ),
        ),
        (None, None) => (None, "there is no recursion: no function is defined".to_owned()),
    })
}

fn calls<'a>(code: &'a Code, names: &'a Names<'a>) -> Graph {
    let mut targets = Targets::of(code, names);
    let mut graph = vec![BTreeSet::new(); code.functions.len()];
    for used in names.uses().filter(|used| used.use_kind != UseKind::AsType) {
        let Some(caller) = used.token.within.function else { continue };
        // A C++ lambda recurses by being passed to itself: `self(self, n - 1)`.
        if !names.is_parameter(&used) {
            graph[caller].extend(targets.find(&used).map(|list| code.functions.len() + list));
        } else if code.text(used.index + 2) == used.token.text {
            graph[caller].insert(caller);
        }
    }
    for (index, function) in code.functions.iter().enumerate() {
        if let Some(outer) = function.outer {
            graph[outer].insert(index);
        }
    }
    graph.extend(targets.lists.into_iter().map(BTreeSet::from_iter));
    graph
}

/// Returns the functions that the exercise calls, or `main` for a whole program. If none is found
/// by name, returns every function outside demo code.
fn entries(code: &Code) -> Vec<usize> {
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    let wanted: HashSet<_> = match &code.callers_words {
        Some(words) => words.iter().map(|word| plain(word)).collect(),
        None => ["main".to_owned()].into(),
    };
    let is_wanted =
        |function: &Function| function.names.iter().any(|name| wanted.contains(&plain(name)));
    let all = || (0..code.functions.len()).filter(|&index| !code.functions[index].is_demo);
    let named: Vec<_> = all().filter(|&index| is_wanted(&code.functions[index])).collect();
    if named.is_empty() { all().collect() } else { named }
}

/// Returns the entries, and every function that they or the top level mention. An object's methods
/// are included too, since some, such as destructors, run without being named.
fn used(code: &Code, names: &Names, entries: &[usize]) -> BTreeSet<usize> {
    let mut mentions = vec![BTreeSet::new(); code.functions.len()];
    let mut roots = entries.to_vec();
    let mut nodes_of_names = HashMap::new();
    for token in
        code.tokens.iter().filter(|token| token.is_name() && !token.defines && !token.within.demo)
    {
        let named = *nodes_of_names.entry(&token.text).or_insert_with(|| {
            mentions.push(names.named(&token.text).iter().copied().collect());
            mentions.len() - 1
        });
        match token.within.function {
            _ if code.constructs.declarations.contains(&token.parent.as_str()) => {}
            Some(function) => {
                mentions[function].insert(named);
            }
            None => roots.push(named),
        }
    }
    for (index, function) in code.functions.iter().enumerate() {
        if names.is_on_own_objects(function) {
            roots.push(index);
        }
        if let Some(outer) = function.outer {
            mentions[outer].insert(index);
        }
    }
    reach::from(roots, |function| mentions[function].iter().copied())
}

/// Returns the nodes that lie on a cycle or lead to one. They are what remains when every node that
/// calls nothing is removed, again and again.
fn on_or_before_cycles(graph: &Graph) -> Vec<usize> {
    let mut callers = vec![Vec::new(); graph.len()];
    for (caller, called) in graph.iter().enumerate() {
        for &callee in called {
            callers[callee].push(caller);
        }
    }
    let mut callees_left: Vec<_> = graph.iter().map(BTreeSet::len).collect();
    let mut dead_ends: Vec<_> =
        (0..graph.len()).filter(|&index| callees_left[index] == 0).collect();
    while let Some(end) = dead_ends.pop() {
        for &caller in &callers[end] {
            callees_left[caller] -= 1;
            if callees_left[caller] == 0 {
                dead_ends.push(caller);
            }
        }
    }
    (0..graph.len()).filter(|&index| callees_left[index] > 0).collect()
}
