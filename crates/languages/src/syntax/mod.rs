//! The syntax layer, through which all code reads source files.
//!
//! `Grammar::parse` turns a text into a `Parsed` file. `Parsed::elements` then lists its functions,
//! classes, imports, loops and calls, in terms that are the same for every language. Each
//! language's `outline.scm` says which of its nodes those are.

mod declarator;
mod edit;
mod elements;
pub(crate) mod grammars;
mod parse;
#[cfg(test)]
mod tests;
mod walk;

pub use declarator::Declarator;
pub use edit::{Edit, edited, erase};
pub use elements::{Element, Elements, Role};
pub use parse::{Grammar, Parsed};
pub use walk::{children, descendants, field, line_of, text_of};
