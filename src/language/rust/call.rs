//! Choosing the entry, and writing the call that hands its result to the driver.

use super::outline::{Function, Outline, Owner, Parameter};
use super::starter::type_name;
use crate::value::{Signature, Type};

/// The function that best fits the signature, with the index of its file.
pub fn entry<'a>(
    outlines: &'a [Outline<'a>],
    signature: &Signature,
) -> Option<(usize, &'a Function<'a>)> {
    (outlines.iter().enumerate())
        .flat_map(|(file, outline)| outline.functions.iter().map(move |function| (file, function)))
        .filter(|(_, function)| function.parameters.len() == signature.params.len())
        .filter_map(|(file, function)| {
            let owner = match function.owner {
                Some(owner) if type_word(owner) == "Solution" => 0,
                None => 1,
                Some(_) => 2,
            };
            let depth = outlines[file].scopes[function.scope].path.len();
            let of_trait = function.owner.is_some_and(|owner| owner.implements.is_some());
            let rank = (signature.rank(function.name)?, file > 0, of_trait, owner, depth);
            Some((rank, (file, function)))
        })
        .min_by_key(|(rank, _)| *rank)
        .map(|(_, entry)| entry)
}

/// The program's `main`, for the root of the crate.
pub fn main(entry: &Function, signature: &Signature) -> String {
    let (name, depth, scalar) = (entry.name, signature.returns.depth(), signature.returns.scalar());
    format!(
        "extern crate harness_driver;
        struct HarnessEntry;
        fn main() {{
            let harness_call = <HarnessEntry as ::harness_driver::Entry>::call;
            ::harness_driver::run({name:?}, harness_call, {depth}, \"{scalar}\")
        }}\n"
    )
}

/// The call, for the entry's own module. A trait's implementation is visible from everywhere, so
/// `main` reaches it however private that module is.
pub fn call(entry: &Function, outlines: &[Outline], signature: &Signature) -> String {
    let name = entry.name;
    let path = match entry.owner {
        Some(Owner { kind, implements: Some(of) }) => format!("<{kind} as {of}>::{name}"),
        Some(Owner { kind, implements: None }) => format!("{kind}::{name}"),
        None => name.to_owned(),
    };
    let values: Vec<_> = (entry.parameters.iter().zip(&signature.params))
        .map(|(parameter, param)| argument(parameter, &param.kind))
        .collect();
    let receiver = (entry.receiver.zip(entry.owner)).map(|(borrow, owner)| {
        format!("{borrow}{}", instance(owner, entry, &values.join(", "), outlines))
    });
    let args = receiver.into_iter().chain(values).collect::<Vec<_>>().join(", ");
    format!(
        "impl ::harness_driver::Entry for crate::HarnessEntry {{
            fn call(harness_request: &mut ::harness_driver::Request, harness_reply: &mut ::harness_driver::Reply) {{
                use ::harness_driver::{{SendItems as _, SendName as _, SendValue as _}};
                unsafe {{
                    (&mut &mut &mut ::harness_driver::Returned::new({path}({args}))).harness_send(harness_reply)
                }}
            }}
        }}\n"
    )
}

/// The compiler infers what to read from the parameter, unless that is generic.
fn argument(parameter: &Parameter, kind: &Type) -> String {
    if !parameter.generic {
        return "harness_request.take()".to_owned();
    }
    let borrow = if parameter.kind.starts_with('&') { "&mut " } else { "" };
    format!("{borrow}harness_request.take::<{}>()", type_name(kind))
}

/// A value to call a method on: from `new()` or `default()`, from a `new` that takes what the method
/// takes, or else with default fields.
fn instance(owner: Owner, method: &Function, values: &str, outlines: &[Outline]) -> String {
    let kind = owner.kind;
    let takes_the_same = |function: &Function| {
        function.parameters.iter().map(|p| p.kind).eq(method.parameters.iter().map(|p| p.kind))
    };
    let makes_one = |function: &&Function| {
        ["new", "default"].contains(&function.name)
            && (function.parameters.is_empty() || takes_the_same(function))
            && function.owner.is_some_and(|other| type_word(other) == type_word(owner))
    };
    let functions = outlines.iter().flat_map(|outline| &outline.functions);
    match functions.filter(makes_one).min_by_key(|f| (f.parameters.len(), f.name != "new")) {
        Some(Function { name, parameters, .. }) if parameters.is_empty() => {
            return format!("{kind}::{name}()");
        }
        Some(Function { name, .. }) => {
            let copy =
                "let mut harness_request = ::harness_driver::Request::clone(harness_request);";
            return format!("{{ {copy} {kind}::{name}({values}) }}");
        }
        None => {}
    }
    let mut structs = outlines.iter().flat_map(|outline| &outline.structs);
    let default = "::std::default::Default::default()";
    match structs.find(|found| found.name == type_word(owner)) {
        Some(found) => {
            let fields = found.fields.iter().map(|field| format!("{field}: {default},"));
            format!("{kind} {{ {} }}", fields.collect::<String>())
        }
        None => default.to_owned(),
    }
}

/// `Solution`, of `super::Solution`.
fn type_word<'a>(owner: Owner<'a>) -> &'a str {
    owner.kind.rsplit("::").next().unwrap_or(owner.kind)
}
