//! The parts of the Rust starter file that are computed in Rust. `starter.jinja` lays them out.

use harness_base::text::{capitalised, snake_case};
use harness_base::value::Api;

use super::nodes;
use super::types::TYPES;
use crate::starter::{Starters, Stub, avoid_keywords};

pub(crate) static STARTERS: Starters = Starters {
    template: include_str!("starter.jinja"),
    stub,
    define_node: |shape| format!("{}\n{}", nodes::definition(shape), nodes::constructor(shape)),
    shares_classes: false,
    class_name: capitalised,
    identifier,
    how_to_print: "println!",
    how_to_raise: "return Err with a message",
    file_stem: str::to_owned,
    fit_to_file: |starter, _| starter.to_owned(),
    first_argument: "std::env::args().nth(1)",
};

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";

fn stub(api: &Api, index: usize) -> Stub {
    let entry = &api.entries[index];
    let is_constructor = api.is_class && index == 0;
    let mut result =
        if is_constructor { Some("Self {}".to_owned()) } else { TYPES.zero(&entry.returns) };
    if entry.raises {
        result = Some(format!("Ok({})", result.as_deref().unwrap_or("()")));
    }
    Stub { head: declaration(api, index), result, ..Stub::default() }
}

/// Writes the signature of the entry at `index`, without a body.
pub(crate) fn declaration(api: &Api, index: usize) -> String {
    let entry = &api.entries[index];
    let is_constructor = api.is_class && index == 0;
    let mut params = Vec::new();
    if api.is_class && !is_constructor {
        params.push("&mut self".to_owned());
    }
    for param in &entry.params {
        let borrow = if Some(&param.name) == entry.modifies.as_ref() { "&mut " } else { "" };
        params.push(format!("{}: {borrow}{}", identifier(&param.name), TYPES.write(&param.kind)));
    }
    let params = params.join(", ");
    let (name, value) = if is_constructor {
        ("new".to_owned(), "Self".to_owned())
    } else {
        (identifier(&entry.name), TYPES.write(&entry.returns))
    };
    match (entry.raises, value.as_str()) {
        (true, _) => format!("fn {name}({params}) -> Result<{value}, String>"),
        (false, "()") => format!("fn {name}({params})"),
        (false, _) => format!("fn {name}({params}) -> {value}"),
    }
}

fn identifier(name: &str) -> String {
    avoid_keywords(&snake_case(name), KEYWORDS)
}
