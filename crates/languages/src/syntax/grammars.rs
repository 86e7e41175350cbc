//! The grammar of each language, with its outline query.

use super::parse::Grammar;

pub static C: Grammar =
    Grammar::new(|| tree_sitter_c::LANGUAGE.into(), include_str!("../c/outline.scm"));
pub static CPP: Grammar =
    Grammar::new(|| tree_sitter_cpp::LANGUAGE.into(), include_str!("../cpp/outline.scm"));
pub static GO: Grammar =
    Grammar::new(|| tree_sitter_go::LANGUAGE.into(), include_str!("../go/outline.scm"));
pub static JAVA: Grammar =
    Grammar::new(|| tree_sitter_java::LANGUAGE.into(), include_str!("../java/outline.scm"));
pub static JAVASCRIPT: Grammar = Grammar::new(
    || tree_sitter_javascript::LANGUAGE.into(),
    include_str!("../javascript/outline.scm"),
);
pub static PYTHON: Grammar =
    Grammar::new(|| tree_sitter_python::LANGUAGE.into(), include_str!("../python/outline.scm"));
pub static RUST: Grammar =
    Grammar::new(|| tree_sitter_rust::LANGUAGE.into(), include_str!("../rust/outline.scm"));
