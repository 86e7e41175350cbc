//! C++, built by GCC or Clang. Most of the work is in `native`.

mod authoring;
mod call;
mod choice;
mod starter;
#[cfg(test)]
mod tests;
mod types;

use super::native::outline::Outline;
use super::native::standards::NewerStandard;
use super::native::{self, Dialect, EditorPrelude};
use super::{Language, Runtime, Tool};
use crate::syntax::grammars;
use harness_base::platform::CAPABILITIES;

pub(crate) static CPP: Language = Language {
    id: "cpp",
    name: "C++",
    extensions: DIALECT.extensions,
    headers: &["h", "hpp", "hh", "hxx", "h++", "inc", "inl", "ipp", "tcc", "tpp", "def"],
    runtime: RUNTIME,
    comment: "//",
    null: "nullptr",
    grammar: DIALECT.grammar,
    has_entry: |file, api| native::has_entry(&DIALECT, file, api),
    companions: |main, around| native::companions(&DIALECT, main, around),
    without_main: |file, driver| native::without_main(&CPP, file, driver),
    runs_on_import: false,
    links_one_main: true,
    changes_any_argument: true,
    cannot_express: |_| None,
    starters: &starter::STARTERS,
    authoring: &authoring::AUTHORING,
    rules: &native::rule_tables::CPP,
    clues: &native::clues::CPP,
    debugging: &native::debug::DEBUGGING,
};

const RUNTIME: Runtime = Runtime {
    name: "C++",
    tool: Tool {
        variable: "CXX",
        names: &["g++", "clang++", "c++"],
        install: native::install::ANY_COMPILER,
        selector_variables: &["DEVELOPER_DIR"],
        selector_files: &[],
    },
    inspect: |found| native::inspect(&DIALECT, found),
    build: |context, job| native::build(&DIALECT, context, job),
    launch: native::launch,
    diagnose: native::diagnose,
    by_hand: crate::runtime::executable_by_hand,
    extra_memory: |_| 0,
    cpu_factor: 1,
    is_managed: false,
    start_rank: 3,
    contest_flags: &[native::bounds::UNCHECKED],
    instrumentable: CAPABILITIES.sanitizers,
};

const EVERYTHING: &str = "bits/stdc++.h";

pub(crate) static BY_GCC: Language = Language {
    runtime: Runtime {
        tool: Tool {
            variable: "GXX",
            names: &["g++"],
            install: native::install::GCC,
            ..RUNTIME.tool
        },
        ..RUNTIME
    },
    ..CPP
};

pub(crate) static BY_CLANG: Language = Language {
    runtime: Runtime {
        tool: Tool {
            variable: "CLANGXX",
            names: &["clang++"],
            install: native::install::CLANG,
            ..RUNTIME.tool
        },
        ..RUNTIME
    },
    ..CPP
};

const DIALECT: Dialect = Dialect {
    name: "c++",
    // This is C++20, by the name that older compilers know too.
    standard: "-std=gnu++2a",
    newer: NewerStandard {
        name: "C++23",
        flag: "-std=gnu++2b",
        signs: SIGNS_OF_23,
        hints: HINTS_OF_23,
        first_gcc: 15,
        first_clang: 20,
    },
    extensions: &["cpp", "cc", "cxx", "c++"],
    grammar: &grammars::CPP,
    spare_headers: &[(EVERYTHING, include_str!("stdc++.h"))],
    slow_headers,
    driver: include_str!("driver.hpp"),
    // After `sync_with_stdio(false)`, flushing C's stdout is not enough.
    flush: "#if defined _GLIBCXX_IOSTREAM || defined _LIBCPP_IOSTREAM\nstd::cout.flush();\n#endif",
    preludes,
    supply_node: |shape, _| starter::define_node(shape),
    spelled: |api, index| api.entries[index].clone(),
    calls: choice::calls,
    declaration: starter::declaration,
};

const HINTS_OF_23: &[&str] = &[
    "C++23",
    "c++23",
    "C++2b",
    "c++2b",
    "'println'",
    "byteswap",
    "to_underlying",
    "fold_left",
    "fold_right",
    "member named 'contains'",
];

const SIGNS_OF_23: &[&str] = &[
    "(this auto",
    "explicit object",
    "if consteval",
    "<expected>",
    "<flat_map>",
    "<flat_set>",
    "<generator>",
    "<mdspan>",
    "<print>",
    "std::expected",
    "std::print",
    "flat_map<",
    "flat_set<",
    "ranges::to<",
    "ranges::contains",
    "ranges::iota(",
    "ranges::fold_",
    "append_range",
    "views::adjacent",
    "views::cartesian",
    "views::chunk",
    "views::enumerate",
    "views::join_with",
    "views::pairwise",
    "views::repeat",
    "views::slide",
    "views::stride",
    "views::zip",
];

/// Picks the headers to precompile. `<iostream>` already includes most of `<string>`, so only one
/// of the two is picked. That keeps the number of different precompiled headers to 12.
fn slow_headers(included: &[&str]) -> Vec<&'static str> {
    let first_of = |names: &[&'static str]| names.iter().copied().find(|n| included.contains(n));
    if included.contains(&EVERYTHING) {
        return vec![EVERYTHING];
    }
    [first_of(&["iostream", "string"]), first_of(&["vector"]), first_of(&["algorithm"])]
        .into_iter()
        .flatten()
        .collect()
}

fn preludes(outline: &Outline) -> Vec<EditorPrelude> {
    let code = format!("#include <{EVERYTHING}>\nusing namespace std;\n");
    // The last prelude wraps the student's code in a namespace. Include the student's system
    // headers before it, so that their declarations do not land inside that namespace.
    let system = outline.includes.iter().filter(|include| !include.quoted);
    let hoisted: String = system
        .map(|include| format!("#if __has_include(<{0}>)\n#include <{0}>\n#endif\n", include.name))
        .collect();
    let prelude = |code, encloses| EditorPrelude {
        headers: &[EVERYTHING],
        code,
        flags: Vec::new(),
        encloses,
    };
    vec![
        EditorPrelude { flags: vec!["-Wfatal-errors".to_owned()], ..EditorPrelude::default() },
        prelude(code.clone(), false),
        prelude(code + &hoisted, true),
    ]
}
