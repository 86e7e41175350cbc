//! Gives `long` 64 bits on Windows, as it has on Linux and macOS.
//!
//! On Windows `long` has 32 bits, so code that passes on the course's Linux grader could overflow
//! on the student's laptop. No compiler has a flag to change this, so the source is rewritten:
//! `long` becomes `long long`, and its literals, printf formats, limits and library functions are
//! changed to match. No line moves.

use std::sync::LazyLock;

use harness_base::source::{SourceFile, Sources};
use regex::{Captures, Regex};

/// The library's names for things of type `long`, each with the name for `long long`.
const WIDER_NAMES: [(&str, &str); 15] = [
    ("LONG_MAX", "LLONG_MAX"),
    ("LONG_MIN", "LLONG_MIN"),
    ("ULONG_MAX", "ULLONG_MAX"),
    ("atol", "atoll"),
    ("strtol", "strtoll"),
    ("strtoul", "strtoull"),
    ("stol", "stoll"),
    ("stoul", "stoull"),
    ("labs", "llabs"),
    ("lround", "llround"),
    ("lrint", "llrint"),
    ("__builtin_popcountl", "__builtin_popcountll"),
    ("__builtin_parityl", "__builtin_parityll"),
    ("__builtin_clzl", "__builtin_clzll"),
    ("__builtin_ctzl", "__builtin_ctzll"),
];

/// Comments, includes and character literals are matched only so that nothing in them is changed.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?x)
        //[^\n]* | /\*(?s:.*?)\*/ | \#[\ \t]*include[^\n]* | R"\((?s:.*?)\)"
        | (?<string> "(?:[^"\\\n]|\\(?s:.))*" )
        | '(?:[^'\\\n]|\\.)*'
        | (?<number> \.?[0-9][0-9A-Za-z_.']* )
        | (?<type> (?:(?:long|int|double|signed|unsigned|const|volatile)\b[\ \t]*)+ )
        | (?<name> \w+ )"#,
    )
});
static LONG_LITERAL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^((?:0[xX][0-9a-fA-F']+|0[bB][01']+|[0-9']+)[uU]?)[lL]([uU]?)$"));
static CONVERSION: LazyLock<Regex> = LazyLock::new(|| pattern(r"%%|(%[-+ #'0-9.*]*)l([diouxXn])"));

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is constant")
}

/// The respelled files. Returns `None` if nothing changes, or if the code is written for Windows.
pub(crate) fn widened(sources: &Sources) -> Option<Sources> {
    if sources.all().any(|file| file.text.to_lowercase().contains("<windows.h>")) {
        return None;
    }
    let uses_formats =
        |file: &SourceFile| file.text.contains("printf") || file.text.contains("scanf");
    let has_formats = sources.all().any(uses_formats);
    let widen = |file: &SourceFile| SourceFile {
        name: file.name.clone(),
        text: widened_text(&file.text, has_formats),
    };
    let wide =
        Sources { main: widen(&sources.main), others: sources.others.iter().map(widen).collect() };
    if wide.all().eq(sources.all()) { None } else { Some(wide) }
}

fn widened_text(code: &str, has_formats: bool) -> String {
    let widen = |token: &Captures| {
        let text = &token[0];
        if token.name("string").is_some() && has_formats {
            widened_format(text)
        } else if token.name("number").is_some() {
            LONG_LITERAL.replace(text, "${1}LL${2}").into_owned()
        } else if token.name("type").is_some() && is_single_long(text) {
            text.replace("long", "long long")
        } else {
            let wider = WIDER_NAMES.iter().find(|(name, _)| *name == text);
            wider.map_or(text, |(_, wider)| wider).to_owned()
        }
    };
    TOKEN.replace_all(code, widen).into_owned()
}

fn is_single_long(type_words: &str) -> bool {
    type_words.matches("long").count() == 1 && !type_words.contains("double")
}

fn widened_format(literal: &str) -> String {
    let widen = |found: &Captures| match found.get(1) {
        Some(start) => format!("{}ll{}", start.as_str(), &found[2]),
        None => found[0].to_owned(),
    };
    CONVERSION.replace_all(literal, widen).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_that_has_the_type_long_is_widened() {
        let pairs = [
            ("long a; unsigned long int b;", "long long a; unsigned long long int b;"),
            ("vector<long>v=(long)x;", "vector<long long>v=(long long)x;"),
            ("#define int long\nlong n;", "#define int long long\nlong long n;"),
            ("1L<<40 | 0xFul | 1'000l | 2Lu", "1LL<<40 | 0xFuLL | 1'000LL | 2LLu"),
            (r#"f("%ld \" %-5lu %%ld")"#, r#"f("%lld \" %-5llu %%ld")"#),
            ("strtol(s) < LONG_MAX", "strtoll(s) < LLONG_MAX"),
            ("c = '\"'; long n;", "c = '\"'; long long n;"),
        ];
        for (code, wide) in pairs {
            assert_eq!(widened_text(code, true), wide);
        }
    }

    #[test]
    fn nothing_else_is_changed() {
        let code = "#include <long.h>\nlong long a = 1LL; long int long b; long double c = 1.5L + 1e3L;\n\
                    int longest, along; // long\n/* a\nlong */ puts(\"too long: %lld %lf %ls\");";
        assert_eq!(widened_text(code, true), code);
        assert_eq!(widened_text("cout << \"%ld\";", false), "cout << \"%ld\";");
    }
}
