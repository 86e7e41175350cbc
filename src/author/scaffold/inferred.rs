//! Works out what an exercise should ask for from the definitions in a solution.

use anyhow::{Result, anyhow, bail, ensure};
use harness_base::value::{Api, Param, Signature, Type};
use harness_languages::{Declaration, Language, SourceType};

pub struct Inferred {
    pub api: Api,
    /// A note on each guess that was made, for the author to check.
    pub notes: Vec<String>,
}

/// Online editors wrap plain functions in a class of this name.
const WRAPPER: &str = "Solution";

/// Infers the exercise's functions or class. `only` names the functions or methods to ask for. If
/// it is empty, all but the helpers are asked for.
pub fn from_declarations(
    language: &Language,
    mut all: Vec<Declaration>,
    only: &[String],
) -> Result<Inferred> {
    let is_node = |class: &str| ["ListNode", "TreeNode"].contains(&class);
    all.retain(|found| found.name != "main" && !found.class.as_deref().is_some_and(is_node));
    if let Some(name) = only.iter().find(|name| all.iter().all(|found| found.name != **name)) {
        bail!(
            "it does not define `{name}`; choose from {}",
            names(all.iter().filter(|found| !found.is_constructor))
        );
    }
    let class = wanted_class(&all, only);
    let (constructors, members): (Vec<_>, Vec<_>) =
        all.iter().filter(|found| class_of(found) == class).partition(|found| found.is_constructor);
    let has_public = members.iter().any(|found| found.is_public);
    let is_offered = |found: &Declaration| found.is_public || !has_public;
    let is_helper = |found: &Declaration| {
        let calls_it = |other: &&Declaration| {
            other.name != found.name && is_offered(other) && mentions(other, &found.name)
        };
        class.is_none() && members.iter().any(calls_it)
    };
    let is_wanted = |found: &&Declaration| match only {
        [] => is_offered(found) && !is_helper(found),
        _ => only.contains(&found.name),
    };
    let (mut wanted, mut helpers): (Vec<_>, Vec<_>) = members.iter().copied().partition(is_wanted);
    ensure!(!members.is_empty(), "it defines no function or method to ask for");
    if wanted.is_empty() {
        // Every function is called by another, so the first is taken as the one to ask for.
        wanted.push(helpers.remove(0));
    }

    let (mut entries, mut notes, mut faults) = (Vec::<Signature>::new(), Vec::new(), Vec::new());
    for found in wanted {
        let prints = language.authoring.print_words.iter().any(|word| found.code.contains(word));
        match signature(found) {
            Err(fault) => faults.push((found, fault)),
            Ok(again) if entries.iter().any(|entry| entry.name == again.name) => {
                notes.push(format!(
                    "{} is defined twice; the exercise asks for the first.",
                    found.name
                ));
            }
            // A method that returns nothing usually changes its object, so it is not given
            // `modifies` or `prints`.
            Ok(method) if class.is_some() && !prints => entries.push(method),
            Ok(function) => entries.push(with_effect(function, prints, &mut notes)),
        }
    }
    if !faults.is_empty() && (entries.is_empty() || !only.is_empty()) {
        return Err(faults.remove(0).1);
    }
    notes.extend(faults.iter().map(|(found, fault)| format!("Left out {}: {fault}.", found.name)));
    if only.is_empty() && !helpers.is_empty() {
        let helpers = names(helpers.into_iter());
        notes.push(format!("Left out as helpers: {helpers}. Choose otherwise with --only."));
    }
    notes.dedup();
    if let Some(class) = class {
        let fullest = constructors.iter().max_by_key(|constructor| constructor.params.len());
        let params = fullest.map(|constructor| params(constructor)).transpose()?;
        entries.insert(0, Signature::new(class, params.unwrap_or_default(), Type::Nothing));
    }
    entries.iter().try_for_each(Signature::check).map_err(|error| anyhow!(error))?;
    Ok(Inferred { api: Api { entries, is_class: class.is_some() }, notes })
}

/// For a function that returns nothing, decides what counts as its answer: an argument that it
/// changes, or else the text that it prints.
pub fn with_effect(
    mut signature: Signature,
    seems_to_print: bool,
    notes: &mut Vec<String>,
) -> Signature {
    if signature.returns == Type::Nothing {
        let mutable =
            signature.params.iter().find(|param| param.kind.is_mutable() && !seems_to_print);
        signature.modifies = mutable.map(|param| param.name.clone());
        signature.prints = signature.modifies.is_none();
        let answer = match &signature.modifies {
            Some(name) => format!("what it makes of {name} (`modifies`)"),
            None => "what it prints (`prints`)".to_owned(),
        };
        notes.push(format!("{} returns nothing, so its answer is {answer}.", signature.name));
    }
    signature
}

fn class_of(found: &Declaration) -> Option<&str> {
    found.class.as_deref().filter(|class| *class != WRAPPER)
}

/// Returns the class that the exercise should ask for, or `None` to ask for plain functions. It is
/// the last class that has methods and is not used by code outside it.
fn wanted_class<'a>(all: &'a [Declaration], only: &[String]) -> Option<&'a str> {
    let methods = || all.iter().filter(|found| !found.is_constructor);
    if let Some(name) = only.first() {
        return class_of(methods().rfind(|found| found.name == *name)?);
    }
    let is_used = |class: &str| {
        // A plain function whose types no exercise supports is taken to be a helper of the class.
        let mut users =
            all.iter().filter(|other| other.class.is_some() || signature(other).is_ok());
        users.any(|other| class_of(other) != Some(class) && mentions(other, class))
    };
    let has_wrapper = methods().any(|found| found.class.as_deref() == Some(WRAPPER));
    methods().filter_map(class_of).rfind(|class| !has_wrapper && !is_used(class))
}

fn mentions(found: &Declaration, name: &str) -> bool {
    found.code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
}

fn names<'a>(all: impl Iterator<Item = &'a Declaration>) -> String {
    all.map(|found| found.name.as_str()).collect::<Vec<_>>().join(", ")
}

fn signature(found: &Declaration) -> Result<Signature> {
    let params = params(found)?;
    let returns = known(&found.returns, &format!("the result of {}", found.name))?;
    Ok(Signature { raises: found.raises, ..Signature::new(&found.name, params, returns) })
}

fn params(found: &Declaration) -> Result<Vec<Param>> {
    let param = |(index, (name, spelled)): (usize, &(String, SourceType))| {
        let name = if name.is_empty() { format!("arg{}", index + 1) } else { name.clone() };
        Ok(Param::unbounded(&name, known(spelled, &format!("`{name}` in {}", found.name))?))
    };
    found.params.iter().enumerate().map(param).collect()
}

fn known(spelled: &SourceType, what: &str) -> Result<Type> {
    spelled.kind.clone().ok_or_else(|| match spelled.text.as_str() {
        "" => anyhow!("{what} has no type; annotate it"),
        text => anyhow!("{what} is `{text}`, which an exercise cannot pass; `harness new --help` lists the types"),
    })
}
