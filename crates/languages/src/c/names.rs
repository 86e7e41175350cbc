//! Names the functions that stand for a class in C: `minStackCreate`, `minStackPush` and
//! `minStackFree`.

use harness_base::text::capitalised;
use harness_base::value::{Api, Signature};

/// Returns the entry's signature with the names that it has in C.
pub(crate) fn spelled(api: &Api, index: usize) -> Signature {
    let entry = &api.entries[index];
    match api.class() {
        None => entry.clone(),
        Some(class) if index == 0 => {
            let mut constructor = renamed(entry, class, &["create", "new"]);
            let verb_first = |name| [format!("create{name}"), format!("new{name}")];
            constructor.aliases.extend(class.names().flat_map(verb_first));
            constructor
        }
        Some(class) => renamed(entry, class, &entry.names().collect::<Vec<_>>()),
    }
}

pub(crate) fn destructor(class: &Signature) -> Signature {
    renamed(class, class, &["free", "destroy"])
}

fn renamed(entry: &Signature, class: &Signature, verbs: &[&str]) -> Signature {
    let mut names = class
        .names()
        .flat_map(|class| verbs.iter().map(move |verb| uncapitalised(class) + &capitalised(verb)));
    Signature { name: names.next().unwrap_or_default(), aliases: names.collect(), ..entry.clone() }
}

fn uncapitalised(name: &str) -> String {
    name.split_at_checked(1).map_or(name.to_owned(), |(first, rest)| first.to_lowercase() + rest)
}
