//! Explains the errors of code that was written for Windows, or of C++ in a file that ends in `.c`.

use std::sync::LazyLock;

use harness_base::source::SourceFile;
use regex::Regex;

use super::Dialect;
use crate::{CompileError, ErrorKind};

/// Header files that come with DOS or Windows compilers, each with advice on doing without it.
const ABSENT: [(&str, &str); 5] = [
    (
        "conio.h",
        "Remove that line, and every getch() and clrscr(): nobody is there to press a key.",
    ),
    ("windows.h", "Remove that line, and the calls that need it, such as Sleep()."),
    ("stdafx.h", "Remove that line."),
    ("pch.h", "Remove that line."),
    ("iostream.h", "Write `#include <iostream>`, and `using namespace std;` after it."),
];

static CPP_ONLY: LazyLock<Regex> = LazyLock::new(|| {
    let starts =
        r"#\s*include\s*<(\w+|bits/stdc\+\+\.h)>|using\s+namespace\b|class\s+\w+\s*\{|template\s*<";
    Regex::new(&format!(r"(?m)^\s*({starts})|^[^/*\x22\n]*(\bstd::|\bcout\s*<<|\bvector\s*<\w+>)"))
        .expect("a valid pattern")
});

pub(crate) fn explain(error: CompileError, dialect: &Dialect, main: &SourceFile) -> CompileError {
    let name = &main.name;
    let lacks = |header: &str| matches!(&error.kind, ErrorKind::MissingImport { name } if name.eq_ignore_ascii_case(header));
    let (message, advice) = if dialect.name == "c" && CPP_ONLY.is_match(&main.text) {
        let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
        (
            "this is C++, but a file that ends in .c is compiled as C".to_owned(),
            format!("Rename it to {stem}.cpp."),
        )
    } else if let Some((header, advice)) = ABSENT.iter().find(|(header, _)| lacks(header)) {
        (
            format!("{header} is not standard; only some compilers for Windows have it"),
            (*advice).to_owned(),
        )
    } else {
        return error;
    };
    error.reworded(message, format!("{advice}\n\n{}", error.output)).of_kind(ErrorKind::Other)
}
