//! The grammar of each language, with its outline query.

use super::parse::Grammar;

pub(crate) static C: Grammar =
    Grammar::new(|| tree_sitter_c::LANGUAGE.into(), include_str!("../c/outline.scm"));
pub(crate) static CPP: Grammar =
    Grammar::new(|| tree_sitter_cpp::LANGUAGE.into(), include_str!("../cpp/outline.scm"));
pub(crate) static GO: Grammar =
    Grammar::new(|| tree_sitter_go::LANGUAGE.into(), include_str!("../go/outline.scm"));
pub(crate) static JAVA: Grammar =
    Grammar::new(|| tree_sitter_java::LANGUAGE.into(), include_str!("../java/outline.scm"));
pub(crate) static JAVASCRIPT: Grammar = Grammar::new(
    || tree_sitter_javascript::LANGUAGE.into(),
    include_str!("../javascript/outline.scm"),
);
pub(crate) static PYTHON: Grammar =
    Grammar::new(|| tree_sitter_python::LANGUAGE.into(), include_str!("../python/outline.scm"));
pub(crate) static RUST: Grammar =
    Grammar::new(|| tree_sitter_rust::LANGUAGE.into(), include_str!("../rust/outline.scm"));
