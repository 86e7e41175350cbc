//! C, built by GCC or Clang. Most of the work is in `native`.

mod authoring;
mod call;
mod names;
mod starter;
#[cfg(test)]
mod tests;
mod types;

use harness_base::platform::CAPABILITIES;
use harness_base::value::Api;

use super::native::convention::Leaf;
use super::native::outline::Outline;
use super::native::standards::{C23, UTHASH_HEADER, UTHASH_TYPE};
use super::native::{self, Dialect, EditorPrelude};
use super::nodes::Shape;
use super::{Language, Runtime, Tool};
use crate::syntax::grammars;

pub(crate) static C: Language = Language {
    id: "c",
    name: "C",
    extensions: DIALECT.extensions,
    headers: &["h", "inc", "def"],
    runtime: RUNTIME,
    comment: "//",
    null: "NULL",
    grammar: DIALECT.grammar,
    has_entry: |file, api| native::has_entry(&DIALECT, file, api),
    companions: |main, around| native::companions(&DIALECT, main, around),
    without_main: |file, driver| native::without_main(&C, file, driver),
    runs_on_import: false,
    links_one_main: true,
    changes_any_argument: true,
    cannot_express,
    starters: &starter::STARTERS,
    authoring: &authoring::AUTHORING,
    rules: &native::rule_tables::C,
    clues: &native::clues::C,
    debugging: &native::debug::DEBUGGING,
};

const RUNTIME: Runtime = Runtime {
    name: "C",
    tool: Tool {
        variable: "CC",
        names: &["gcc", "clang", "cc"],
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
    start_rank: 0,
    contest_flags: &[],
    instrumentable: CAPABILITIES.sanitizers,
};

pub(crate) static BY_GCC: Language = Language {
    runtime: Runtime {
        tool: Tool {
            variable: "GCC",
            names: &["gcc"],
            install: native::install::GCC,
            ..RUNTIME.tool
        },
        ..RUNTIME
    },
    ..C
};

pub(crate) static BY_CLANG: Language = Language {
    runtime: Runtime {
        tool: Tool {
            variable: "CLANG",
            names: &["clang"],
            install: native::install::CLANG,
            ..RUNTIME.tool
        },
        ..RUNTIME
    },
    ..C
};

const DIALECT: Dialect = Dialect {
    name: "c",
    standard: "-std=gnu17",
    newer: C23,
    extensions: &["c"],
    grammar: &grammars::C,
    spare_headers: &[],
    slow_headers: |_| Vec::new(),
    driver: include_str!("driver.h"),
    flush: "",
    preludes,
    supply_node,
    spelled: names::spelled,
    calls: call::calls,
    declaration: starter::declaration,
};

fn cannot_express(api: &Api) -> Option<String> {
    let raises = api.entries.iter().any(|entry| entry.raises).then_some("exceptions");
    let lacking = raises.or_else(|| native::types_in(api).find_map(|kind| Leaf::of(kind).err()))?;
    Some(format!("C has no {lacking}"))
}

const SUPPLIED: &[&str] = &[
    "assert.h",
    "ctype.h",
    "errno.h",
    "float.h",
    "inttypes.h",
    "limits.h",
    "math.h",
    "stdarg.h",
    "stdbool.h",
    "stddef.h",
    "stdint.h",
    "stdio.h",
    "stdlib.h",
    "string.h",
    "time.h",
];

/// Lists the preludes to try: first one with no headers, then one with the common headers. While
/// those headers are included, macros rename every name that the student declares, so that libc's
/// `y1` or `index` cannot clash with the student's.
fn preludes(outline: &Outline) -> Vec<EditorPrelude> {
    let names = || outline.globals.iter();
    let hide = names().map(|name| format!("#define {name} harness_hidden_{name}\n"));
    let include = SUPPLIED.iter().map(|name| format!("#include <{name}>\n"));
    let restore = names().map(|name| format!("#undef {name}\n"));
    // A library such as uthash defines `uint32_t` and the like in an `#if` branch that is not
    // compiled. They look like the student's names, so include stdint.h before those are hidden.
    let has_integers = outline.includes.iter().any(|include| include.name == "stdint.h");
    let integers = has_integers.then(|| "#include <stdint.h>\n".to_owned());
    let mut code: String = integers.into_iter().chain(hide).chain(include).chain(restore).collect();
    if outline.words.contains(UTHASH_TYPE) {
        code += &format!(
            "#if __has_include(\"{UTHASH_HEADER}\")\n#include \"{UTHASH_HEADER}\"\n#endif\n"
        );
    }
    // Without its header, a function is implicitly declared, often with the wrong type. Make that
    // an error, so that the next prelude is tried.
    let strict = vec!["-Werror=implicit-function-declaration".to_owned()];
    // Clang treats some libc names as builtins even with no header. Turn that off for the names of
    // the student's variables.
    let variables = outline.variables.iter();
    let unknown = variables.map(|name| format!("-fno-builtin-{name}")).collect();
    vec![
        EditorPrelude { flags: strict, ..EditorPrelude::default() },
        EditorPrelude { code, flags: unknown, ..EditorPrelude::default() },
    ]
}

/// Defines a node struct. Students write both `struct ListNode` and `ListNode`, so a typedef is
/// added too, unless the student has already declared that name.
fn supply_node(shape: &Shape, outline: &Outline) -> String {
    let name = shape.name;
    let alias = format!("typedef struct {name} {name};\n");
    starter::define_node(shape) + if outline.globals.contains(name) { "" } else { &alias }
}
