//! C, built by GCC or Clang. Most of the work is in `native`.

mod starter;

use super::native::convention::Plan;
use super::native::outline::Outline;
use super::native::{self, Call, Dialect, EditorPrelude};
use super::{Language, Tool};
use crate::source::SourceFile;
use crate::value::Signature;

pub static C: Language = Language {
    id: "c",
    name: "C",
    extensions: DIALECT.extensions,
    comment: "//",
    cpu_factor: 1,
    instrumentable: true,
    tool: Tool {
        variable: "CC",
        names: &["gcc", "clang", "cc"],
        install: "Install GCC or Clang (`apt install gcc`; on macOS, `xcode-select --install`)",
        selector_variables: &["DEVELOPER_DIR"],
        selector_files: &[],
    },
    inspect: |found| native::inspect(&DIALECT, found),
    has_entry: |file, api| native::has_entry(&DIALECT, file, super::first_entry(api)),
    companions: |main, around| native::companions(&DIALECT, main, around),
    build: |context, job| native::build(&DIALECT, context, job),
    launch: native::launch,
    diagnose: native::diagnose,
    starter: |api| starter::starter(super::first_entry(api)),
    cannot_express: |_| None,
    null: "NULL",
    speaks_line_wire: true,
};

const DIALECT: Dialect = Dialect {
    name: "c",
    standard: "-std=gnu17",
    extensions: &["c"],
    grammar: || tree_sitter_c::LANGUAGE.into(),
    spare_headers: &[],
    slow_headers: |_| Vec::new(),
    driver: "#define HARNESS_POINTER(address) ((void *)(address))\n",
    preludes,
    calls,
    declaration: starter::declaration,
};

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

/// While the headers are read, each name that the student declares stands for another, so the
/// library's `y1` or `index` never meets theirs.
fn preludes(outline: &Outline) -> Vec<EditorPrelude> {
    let names = || outline.globals.iter();
    let hide = names().map(|name| format!("#define {name} harness_hidden_{name}\n"));
    let include = SUPPLIED.iter().map(|name| format!("#include <{name}>\n"));
    let restore = names().map(|name| format!("#undef {name}\n"));
    let code = hide.chain(include).chain(restore).collect();
    // C would guess the type of a function whose header is missing, and guess wrong.
    let strict = vec!["-Werror=implicit-function-declaration".to_owned()];
    // Clang knows some of the library's names without any header.
    let variables = outline.variables.iter();
    let unknown = variables.map(|name| format!("-fno-builtin-{name}")).collect();
    vec![
        EditorPrelude { flags: strict, ..EditorPrelude::default() },
        EditorPrelude { code, flags: unknown, ..EditorPrelude::default() },
    ]
}

fn calls(outline: &Outline, signature: &Signature) -> Vec<Call> {
    let mut entries: Vec<_> =
        outline.definitions().filter(|entry| signature.rank(&entry.name).is_some()).collect();
    entries.sort_by_key(|entry| signature.rank(&entry.name));
    let mut plans: Vec<_> = (entries.iter())
        .filter_map(|entry| Some((&entry.name, Plan::new(entry, signature, outline)?)))
        .collect();

    // Where macros have confused the parser, suppose that the entry is like the starter's.
    let text = format!("{};", starter::declaration(signature));
    let usual = Outline::of(&DIALECT, [&SourceFile { name: String::new(), text }]);
    if outline.confused {
        let names = outline.heads.iter().filter(|word| signature.rank(word).is_some());
        let plan = || Plan::new(usual.functions.first()?, signature, outline);
        plans.extend(names.filter_map(|name| Some((name, plan()?))));
    }

    let call = |(name, plan): (&String, Plan)| {
        let reply = plan.reply(&format!("({name})({})", plan.arguments), &signature.returns);
        let code = format!("void harness_call(void) {{\n{}{reply}\n}}", plan.setup);
        Call { code, ..Call::default() }
    };
    plans.into_iter().map(call).collect()
}
