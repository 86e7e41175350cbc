//! Turns a spec's `[function]`, `[class]` or `[program]` table into an `Interface`.

use std::sync::Arc;

use harness_base::value::{Api, Claim, Param, Script, Signature, Type};
use harness_languages::Language;
use toml::Spanned;

use crate::exercise::spec::{self, Problem, Spec};
use crate::exercise::{Interface, ProgramInterface};

pub fn load(spec: &Spec) -> Result<Interface, Problem> {
    let only_one =
        "an exercise has only one of [function], [class] and [program]; remove the other";
    match (&spec.function, &spec.class, &spec.program) {
        (None, None, None) => Ok(Interface::Program(ProgramInterface::default())),
        (None, None, Some(table)) => program(table).map(Interface::Program),
        (Some(functions), None, None) => api(spec, spec::each(functions), false),
        (None, Some(class), None) => api(spec, class_entries(class)?, true),
        (.., Some(table)) => Err(Problem::at(table, only_one)),
        (_, Some(table), _) => Err(Problem::at(table, only_one)),
    }
}

fn program(table: &Spanned<spec::ProgramTable>) -> Result<ProgramInterface, Problem> {
    let params = table.get_ref().params.clone();
    let is_word = |kind: &Type| {
        [Type::Int, Type::Long, Type::Double, Type::Bool, Type::Char, Type::String].contains(kind)
    };
    if !params.iter().flatten().all(|param| is_word(&param.kind)) {
        let message =
            "a program's params cannot be lists or nodes; remove `params` to allow any input";
        return Err(Problem::at(table, message));
    }
    params.iter().flatten().try_for_each(Param::check_bounds).map_err(|e| Problem::at(table, e))?;
    Ok(ProgramInterface {
        params,
        ignores_prompts: table.get_ref().prompts == spec::Prompts::Ignore,
    })
}

/// Returns the signature of the constructor, and then those of the methods.
fn class_entries(table: &Spanned<spec::Class>) -> Result<Vec<Spanned<Signature>>, Problem> {
    let spec::Class { name, aliases, params, raises, method } = table.get_ref().clone();
    if method.is_empty() {
        return Err(Problem::at(table, "the class has no method; add a [[class.method]] table"));
    }
    let constructor = Signature {
        name,
        aliases,
        params,
        returns: Type::Nothing,
        modifies: None,
        prints: false,
        raises,
    };
    Ok(std::iter::once(Spanned::new(table.span(), constructor)).chain(method).collect())
}

fn api(spec: &Spec, tables: Vec<Spanned<Signature>>, is_class: bool) -> Result<Interface, Problem> {
    if tables.is_empty() {
        return Err(Problem::at_start("`function` is empty; add a [function] table"));
    }
    for (index, table) in tables.iter().enumerate() {
        let entry = table.get_ref();
        entry.check().map_err(|error| Problem::at(table, error))?;
        if !changes_any_argument(spec) {
            entry.check_mutable().map_err(|error| Problem::at(table, error))?;
        }
        let mut earlier = tables[..index].iter().skip(is_class.into()).map(Spanned::get_ref);
        if let Some(twin) =
            earlier.find(|other| entry.names().any(|name| other.rank(name).is_some()))
        {
            return Err(Problem::at(
                table,
                format!("this has the name of `{}`; rename one", twin.name),
            ));
        }
        if !is_class
            && tables.len() == 1
            && entry.has_no_answer()
            && !entry.raises
            && !raises_somewhere(spec)
        {
            let message =
                "this function has no answer to judge; give it `returns`, `modifies` or `prints`";
            return Err(Problem::at(table, message));
        }
    }
    let draft =
        Arc::new(Api { entries: tables.into_iter().map(Spanned::into_inner).collect(), is_class });
    let mut api = (*draft).clone();
    // A script that does not parse is skipped here. Its error is reported when its case is loaded.
    let parsed = scripts_that_raise(spec).filter_map(|text| Script::parse(&draft, text).ok());
    for (script, claims) in parsed {
        for (call, claim) in script.calls.iter().zip(claims) {
            api.entries[call.entry].raises |= matches!(claim, Some(Claim::Raises(_)));
        }
    }
    Ok(Interface::Calls(Arc::new(api)))
}

/// Whether the spec lists its languages, and each of them can change an argument of any type in
/// place.
fn changes_any_argument(spec: &Spec) -> bool {
    let can = |id: &Spanned<String>| {
        Language::by_id(id.get_ref()).is_ok_and(|own| own.changes_any_argument)
    };
    !spec.languages.is_empty() && spec.languages.iter().all(can)
}

fn raises_somewhere(spec: &Spec) -> bool {
    scripts_that_raise(spec).next().is_some()
}

fn scripts_that_raise(spec: &Spec) -> impl Iterator<Item = &String> {
    let scripts = spec.case.iter().filter_map(|case| case.get_ref().calls.as_ref());
    scripts.map(Spanned::get_ref).filter(|text| text.contains("raises"))
}
