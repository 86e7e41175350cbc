//! Starts jdb, the Java debugger. jdb is told to launch `Stage::STARTER` in place of `java`, and
//! reads its first commands from `.jdbrc`.

use std::path::Path;

use harness_sandbox::{Command, Stage};

use super::unit::compiled_name;
use crate::debugging::{Debugger, Debugging, Session, Stop, Vocabulary};

pub(crate) static DEBUGGING: Debugging = Debugging {
    // Every build has `-g`.
    flags: &[],
    debuggers: &[&Debugger {
        name: "jdb",
        find: |jdk| which::which(jdk.command().program.with_file_name("jdb")).ok(),
        command,
        adapt: |program| program,
        words: Vocabulary {
            next: "next",
            step: "step",
            print: "print x",
            list: "list",
            stop: "stop at CLASS:12",
            resume: "cont",
            callers: "where",
            quit: "quit",
            more: &[("dump x", "show the array or object x")],
        },
    }],
    install: "Install a whole JDK, which has it (Debian and Ubuntu: apt install default-jdk)",
    starts_at_top: false,
};

/// We wrap methods that are outside any class in a class with one of these names. They are tried in
/// order.
const SUPPLIED: [&str; 2] = ["Solution_", "Solution"];

fn command(session: &Session) -> Command {
    let classes = classes(session.build);
    let mut places: Vec<_> =
        session.stops.iter().filter_map(|stop| place(session, &classes, stop)).collect();
    places.dedup();
    let mut script = vec![
        "exclude java.*,javax.*,sun.*,com.sun.*,jdk.*,harness_tools.*,org.junit.*".to_owned(),
        // The driver catches every exception, so jdb would never see one as uncaught. Tell jdb to
        // stop where it is thrown.
        "catch java.lang.RuntimeException".to_owned(),
        "catch java.lang.StackOverflowError".to_owned(),
    ];
    script.extend(places.iter().map(|(how, place)| format!("stop {how} {place}")));
    script.push("run\n".to_owned());

    // jdb looks for a source in its package's folder, under the name that javac was given.
    let mut packages: Vec<_> =
        classes.iter().map(|class| class.rsplit_once('.').map_or("", |(it, _)| it)).collect();
    packages.dedup();
    let mut jdb = Command::new(session.tool).file("source/.jdbrc", script.join("\n").into_bytes());
    for (package, listed) in
        packages.iter().flat_map(|it| session.files.iter().map(move |f| (it, f)))
    {
        let (folder, name) = (package.replace('.', "/"), compiled_name(&listed.file.name));
        jdb = jdb.file(format!("java/{folder}/{name}"), listed.file.text.as_bytes());
    }
    let launcher = "com.sun.jdi.CommandLineLaunch";
    // jdb starts HOME/bin/VMEXEC, so that folder must exist.
    jdb.file("bin/empty", [])
        .args(["-sourcepath", "../java", "-connect"])
        .arg(format!("{launcher}:home=..,vmexec={},main=ignored", Stage::STARTER))
}

/// Lists the full names of the classes that were built, sorted.
fn classes(build: &Path) -> Vec<String> {
    let files = walkdir::WalkDir::new(build).sort_by_file_name().into_iter().flatten();
    let class = |file: walkdir::DirEntry| {
        let name = file.path().strip_prefix(build).ok()?.to_str()?.strip_suffix(".class")?;
        Some(name.replace('/', "."))
    };
    files.filter_map(class).collect()
}

/// Returns the arguments for jdb's `stop` command: `in` and the method, or, if the method is
/// overloaded, `at` and its first line.
fn place(session: &Session, classes: &[String], stop: &Stop) -> Option<(&'static str, String)> {
    let named = |name: &str| classes.iter().find(|it| it.rsplit(['.', '$']).next() == Some(name));
    let class = match &stop.class {
        Some(name) => named(name)?,
        None => SUPPLIED.into_iter().find_map(named)?,
    };
    let namesakes =
        session.stops.iter().filter(|it| it.name == stop.name && it.class == stop.class);
    let is_constructor = stop.class.as_ref() == Some(&stop.name);
    Some(match namesakes.count() {
        1 if is_constructor => ("in", format!("{class}.<init>")),
        1 => ("in", format!("{class}.{}", stop.name)),
        _ => ("at", format!("{class}:{}", stop.line)),
    })
}
