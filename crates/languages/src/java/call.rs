//! Chooses which of the compiled methods to call, and writes the driver's arguments.
//!
//! A method is one word: the class to use, the class that declares it, its name and its parameters'
//! classes, with spaces between, and then ` modifies` if its entry does.
//!
//! | To run | The driver's words |
//! |---|---|
//! | A program | `program`, its `main`, then its own arguments |
//! | Tests | `program`, the adapter's `main`, then the test file's classes |
//! | An `Api` | `calls`, `throws::sites`, then each entry's method, or the wire's `?` line for it |

use std::collections::BTreeSet;
use std::path::Path;

use harness_base::source::SourceFile;
use harness_base::value::{Api, Signature};
use serde::Deserialize;

use super::declared_type::DeclaredType;
use super::starter;
use crate::{CompileError, ErrorKind};

/// From this release, `main` need not be public or static, nor take arguments.
const RELAXED_MAIN: u32 = 25;
const CONSTRUCTOR: &str = "<init>";
/// The `?` line, which reports a missing entry, lists at most this many of the names found. It must
/// fit in one command-line argument.
const MAX_FOUND: usize = 100;

/// Describes one compiled method, as driver/Methods.java lists it.
#[derive(Deserialize)]
pub(crate) struct Method {
    /// This is an index into the units, where 0 is the main file.
    file: usize,
    /// The method is called on this class, which may have inherited it.
    owner: String,
    declarer: String,
    name: String,
    /// These are the parameters' classes, with commas between them.
    erased_params: String,
    params: Vec<DeclaredType>,
    returns: DeclaredType,
    modifiers: Vec<String>,
    owner_modifiers: Vec<String>,
}

impl Method {
    fn is(&self, modifier: &str) -> bool {
        self.modifiers.iter().any(|word| word == modifier)
    }

    fn is_from_jdk(&self) -> bool {
        self.declarer.starts_with("java.util.")
    }

    fn class_name(&self) -> &str {
        self.owner.rsplit(['.', '$']).next().unwrap_or_default()
    }

    /// Returns the name as the source spells it, which for a constructor is the class's name.
    fn written_name(&self) -> &str {
        if self.name == CONSTRUCTOR { self.class_name() } else { &self.name }
    }

    /// Ranks the method's class, lowest best. The best class is top-level, public and named after
    /// the file.
    fn class_rank(&self, main: &SourceFile) -> [bool; 3] {
        let is_public = self.owner_modifiers.iter().any(|word| word == "public");
        let stem = Path::new(&main.name).file_stem().unwrap_or_default();
        [self.owner.contains('$'), !is_public, stem != self.class_name()]
    }

    /// Ranks the method as a candidate for the entry, lowest best. Returns `None` if it has another
    /// name or cannot take the arguments.
    fn preference(&self, main: &SourceFile, wanted: &Signature) -> Option<impl Ord + use<>> {
        if self.params.len() != wanted.params.len() {
            return None;
        }
        let params = self.params.iter().zip(&wanted.params);
        let distance: usize =
            params.map(|(declared, param)| declared.distance(&param.kind)).sum::<Option<_>>()?;
        Some((
            self.file != 0,
            self.is_from_jdk(),
            wanted.rank(self.written_name())?,
            self.class_name() != "Solution",
            self.returns.distance(&wanted.returns).is_none(),
            self.is("private"),
            distance,
            self.class_rank(main),
            self.owner != self.declarer,
        ))
    }

    fn word(&self) -> String {
        [&self.owner, &self.declarer, &self.name, &self.erased_params].map(String::as_str).join(" ")
    }
}

/// Writes the driver's argument for each entry. A missing entry fails the build only if it is the
/// exercise's one function.
pub(crate) fn entries(
    methods: &[Method],
    main: &SourceFile,
    api: &Api,
) -> Result<Vec<String>, CompileError> {
    let (constructors, mut functions): (Vec<_>, Vec<_>) =
        methods.iter().partition(|method| method.name == CONSTRUCTOR);
    let mut words = Vec::new();
    if let Some(class) = api.class() {
        let chosen = best(&constructors, main, class);
        functions.retain(|method| chosen.is_some_and(|chosen| chosen.owner == method.owner));
        let absent = || missing(&constructors, class, &starter::constructor(class));
        words.push(chosen.map_or_else(absent, Method::word));
    } else {
        functions.retain(|method| !method.is_from_jdk());
    }
    for (_, wanted) in api.functions() {
        let declaration = starter::declaration(wanted);
        words.push(match best(&functions, main, wanted) {
            Some(method) if wanted.modifies.is_some() => method.word() + " modifies",
            Some(method) => method.word(),
            None if api.sole().is_some() => {
                let error = CompileError::missing_entry(&main.name, wanted, own_names(&functions));
                let advice = format!("{}\nIn Java, that is:\n    {declaration}", error.output);
                return Err(error.reworded(&error.message, advice));
            }
            None => missing(&functions, wanted, &declaration),
        });
    }
    Ok(words)
}

fn best<'a>(methods: &[&'a Method], main: &SourceFile, wanted: &Signature) -> Option<&'a Method> {
    let ranked =
        methods.iter().filter_map(|method| Some((method.preference(main, wanted)?, *method)));
    ranked.min_by(|(one, _), (other, _)| one.cmp(other)).map(|(_, method)| method)
}

fn own_names<'a>(methods: &[&'a Method]) -> Vec<&'a str> {
    let own = methods.iter().filter(|method| method.file == 0 && !method.is_from_jdk());
    let mut names: Vec<_> = own.map(|method| method.written_name()).collect();
    names.sort_unstable();
    names.dedup();
    names
}

fn missing(methods: &[&Method], wanted: &Signature, declaration: &str) -> String {
    let mut found = own_names(methods);
    let why = (found.iter().find(|name| wanted.rank(name).is_some())).map(|name| {
        format!("The parameters of {name} do not fit. Declare it as:\n    {declaration}")
    });
    found.truncate(MAX_FOUND);
    format!("?{}", serde_json::json!({ "found": found, "why": why }))
}

/// Lists the named classes of the main file.
pub(crate) fn classes(methods: &[Method]) -> BTreeSet<String> {
    methods.iter().filter(|method| method.file == 0).map(|method| method.owner.clone()).collect()
}

/// Writes the driver's argument that names a program's `main`.
pub(crate) fn main(
    methods: &[Method],
    main: &SourceFile,
    release: u32,
) -> Result<String, CompileError> {
    let can_start_in = |release: u32, method: &Method| {
        let takes_arguments = method.erased_params == "java.lang.String[]";
        method.returns.is_void()
            && if release >= RELAXED_MAIN {
                !method.is("private") && (takes_arguments || method.params.is_empty())
            } else {
                takes_arguments && method.is("public") && method.is("static")
            }
    };
    let can_start = |method: &&Method| can_start_in(release, method);
    let preference = |method: &&Method| {
        let is_inherited = method.owner != method.declarer;
        let is_main = method.class_name() == "Main";
        (
            method.file != 0,
            method.class_rank(main),
            !is_main,
            is_inherited,
            method.params.is_empty(),
        )
    };
    let mains = || methods.iter().filter(|method| method.name == "main");
    mains().filter(can_start).min_by_key(preference).map(Method::word).ok_or_else(|| {
        let fault = match mains().next() {
            Some(_) => format!("has a main method that Java {release} cannot start"),
            None => "has no main method".to_owned(),
        };
        let advice = "A program starts at a method that is declared exactly so:\n    public static void main(String[] args)";
        let error = CompileError::new(format!("{} {fault}", main.name), advice);
        if mains().any(|method| can_start_in(RELAXED_MAIN, method)) {
            return error.of_kind(ErrorKind::needs_newer(format!("Java {RELAXED_MAIN}")));
        }
        error
    })
}
