//! A first reference. It answers unlike the starter, so that a new exercise is sound at once.

use include_dir::{Dir, include_dir};

use crate::language::Language;
use crate::value::{Signature, Type};

/// The program that adds up its input, in each language.
static PROGRAMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/author/scaffold/programs");

pub fn reference(language: &Language, signature: Option<&Signature>) -> String {
    let starter = (language.starter)(signature.cloned().map(crate::value::Api::function).as_ref());
    let Some(Signature { returns, .. }) = signature else {
        let program = PROGRAMS.get_file(language.file_name("sum"));
        return program.and_then(|file| file.contents_utf8()).map_or(starter, str::to_owned);
    };
    // A starter's last statement returns a zero.
    let mut lines: Vec<_> = starter.lines().map(str::to_owned).collect();
    if let Some(last) = lines
        .iter_mut()
        .rfind(|line| line.contains(char::is_alphanumeric) || line.contains(['"', '\'']))
    {
        let indent = &last[..last.len() - last.trim_start().len()];
        let statements = answer(language.id, returns);
        *last = indent.to_owned() + &statements.replace('\n', &format!("\n{indent}"));
    }
    lines.join("\n") + "\n"
}

/// Statements that return a constant that is not zero.
fn answer(language: &str, kind: &Type) -> String {
    let item = match (kind.scalar(), language) {
        (Type::Double, _) => "1.0",
        (Type::Bool, "python") => "True",
        (Type::Bool, _) => "true",
        (Type::Char, _) => "'a'",
        (Type::String, "rust") => "\"a\".to_owned()",
        (Type::String, _) => "\"a\"",
        _ => "1",
    };
    let depth = kind.depth();
    let nested = |open: &str, close: &str| open.repeat(depth) + item + &close.repeat(depth);
    let (braced, pairs) = (nested("{", "}"), "[]".repeat(depth));
    let [c, java, go] = match kind.scalar() {
        Type::Long => ["long long ", "long", "int64"],
        Type::Double => ["double ", "double", "float64"],
        Type::Bool => ["bool ", "boolean", "bool"],
        Type::Char => ["char ", "char", "byte"],
        Type::String => ["char *", "String", "string"],
        _ => ["int ", "int", "int"],
    };
    match (language, depth) {
        ("python", _) => format!("return {}", nested("[", "]")),
        ("javascript", _) => format!("return {};", nested("[", "]")),
        ("rust", _) => nested("vec![", "]"),
        ("go", 0) => format!("return {item}"),
        ("go", _) => format!("return {pairs}{go}{braced}"),
        ("java", 1..) => format!("return new {java}{pairs} {braced};"),
        ("c", 1) => format!("static {c}items[] = {braced};\n*returnSize = 1;\nreturn items;"),
        ("c", 2..) => "*returnSize = 1;\n*returnColumnSizes = calloc(1, sizeof(int));\n\
                       return calloc(1, sizeof(void *));"
            .to_owned(),
        _ => format!("return {braced};"),
    }
}
