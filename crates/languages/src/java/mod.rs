//! Java. javac runs as a library, on sources in memory, so a file's name need not match its class.
//! One driver, built once, calls any `main` or function by reflection.

mod archive;
mod authoring;
mod build;
mod call;
mod clues;
mod companions;
mod crash;
mod debug;
mod declared_type;
mod framework;
mod function;
mod inspect;
mod jars;
mod javac;
mod jdk;
mod newer;
mod outline;
mod rule_tables;
mod starter;
mod supplied;
#[cfg(test)]
mod tests;
mod throws;
mod types;
mod unit;
mod warm;

use harness_base::source::SourceFile;
use harness_base::text::MIB;

use super::{Language, Runtime, Tool};
use crate::syntax::grammars;
use crate::system::by_system;

pub(crate) static JAVA: Language = Language {
    id: "java",
    name: "Java",
    extensions: &["java"],
    headers: &[],
    runtime: RUNTIME,
    comment: "//",
    null: "null",
    grammar: &grammars::JAVA,
    has_entry: outline::has_entry,
    companions: companions::find,
    without_main: without_drivers_classes,
    runs_on_import: false,
    links_one_main: false,
    changes_any_argument: false,
    cannot_express: |_| None,
    starters: &starter::STARTERS,
    authoring: &authoring::AUTHORING,
    rules: &rule_tables::RULES,
    clues: &clues::CLUES,
    debugging: &debug::DEBUGGING,
};

const RUNTIME: Runtime = Runtime {
    name: "Java",
    tool: Tool {
        variable: "JAVAC",
        names: &["javac", "$JAVA_HOME/bin/javac", "/opt/homebrew/opt/openjdk/bin/javac"],
        install: by_system(
            "Install a JDK, version 11 or later (on Debian or Ubuntu: apt install default-jdk)",
            "Install a JDK, version 11 or later (`brew install openjdk`)",
            "Install a JDK, version 11 or later (`winget install EclipseAdoptium.Temurin.21.JDK`), and open a new terminal",
        ),
        selector_variables: &["JAVA_HOME", "JENV_VERSION", "ASDF_JAVA_VERSION"],
        selector_files: &[".java-version", ".jenv/version", ".tool-versions"],
    },
    inspect: inspect::inspect,
    build: build::build,
    launch: build::launch,
    diagnose: crash::diagnose,
    by_hand: |file| vec!["java".to_owned(), file.trim_end_matches(".java").to_owned()],
    extra_memory: |limits| YOUNG_GENERATION + limits.stack + JVM_OVERHEAD,
    cpu_factor: 2,
    is_managed: true,
    start_rank: 5,
    contest_flags: &[],
    instrumentable: false,
};

/// The size of the heap's young generation. It is added on top of the exercise's memory limit, so
/// that the old generation gets the whole limit.
const YOUNG_GENERATION: u64 = 32 * MIB;
/// This covers the JVM's own code and data, and the work of the JIT and the garbage collector.
const JVM_OVERHEAD: u64 = 192 * MIB;

/// Removes the student's classes that the course's driver also declares, such as `Main`. The `main`
/// methods can stay, since Java allows one in every class.
fn without_drivers_classes(file: &SourceFile, driver: &SourceFile) -> String {
    JAVA.without(file, &outline::JavaFile::of(&driver.text).type_names())
}
