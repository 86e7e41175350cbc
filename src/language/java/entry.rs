//! Choosing, among the methods that javac compiled, the one to call.

use std::path::Path;

use serde::Deserialize;

use crate::language::CompileError;
use crate::source::SourceFile;
use crate::value::{Signature, Type};

/// From this release, `main` need not be public or static, nor take arguments.
const RELAXED_MAIN: u32 = 25;
const WHOLE_NUMBERS: [&str; 7] =
    ["int", "Integer", "long", "short", "byte", "BigInteger", "AtomicInteger"];
const FRACTIONS: [&str; 4] = ["double", "float", "BigDecimal", "Number"];

/// As tools/Methods.java lists it.
#[derive(Deserialize)]
pub struct Method {
    /// An index into the units; 0 is the main file.
    file: usize,
    /// The class to call it on, which may have inherited it.
    owner: String,
    declarer: String,
    name: String,
    /// The parameters' classes, with commas between them.
    erased_params: String,
    params: Vec<Shape>,
    returns: Shape,
    modifiers: Vec<String>,
    owner_modifiers: Vec<String>,
}

/// A type, however its lists are spelt: `List<String[]>` has depth 2 and holds `java.lang.String`.
#[derive(Deserialize)]
struct Shape {
    depth: usize,
    scalar: String,
}

impl Shape {
    /// How far this is from the natural spelling of `wanted`; `None` if it cannot hold one.
    fn distance(&self, wanted: &Type) -> Option<usize> {
        let scalar = self.scalar.rsplit('.').next().unwrap_or_default();
        let spellings = match (self.depth.checked_sub(wanted.depth()), wanted.scalar()) {
            (None | Some(0), _) if self.scalar == "java.lang.Object" => {
                return Some(usize::BITS as usize);
            }
            (Some(0), Type::Int) => [WHOLE_NUMBERS.as_slice(), &FRACTIONS].concat(),
            (Some(0), Type::Long) => [["long"].as_slice(), &WHOLE_NUMBERS, &FRACTIONS].concat(),
            (Some(0), Type::Double) => FRACTIONS.to_vec(),
            (Some(0), Type::Bool) => vec!["boolean"],
            (Some(0), Type::Char) => vec!["char", "Character", "String"],
            (Some(0), Type::String) => {
                vec!["String", "CharSequence", "StringBuilder", "StringBuffer"]
            }
            (Some(1), Type::String) if scalar == "char" => return Some(1),
            _ => return None,
        };
        // `Comparable` is what remains of a generic method's `T extends Comparable<T>`.
        let mut spellings = spellings.into_iter().chain(["Comparable"]);
        spellings.position(|spelling| spelling.eq_ignore_ascii_case(scalar))
    }
}

impl Method {
    fn is(&self, modifier: &str) -> bool {
        self.modifiers.iter().any(|word| word == modifier)
    }

    fn class_name(&self) -> &str {
        self.owner.rsplit(['.', '$']).next().unwrap_or_default()
    }

    /// Lowest for the class that Java itself would take for the file's.
    fn obscurity(&self, main: &SourceFile) -> [bool; 3] {
        let is_public = self.owner_modifiers.iter().any(|word| word == "public");
        let stem = Path::new(&main.name).file_stem().unwrap_or_default();
        [self.owner.contains('$'), !is_public, stem != self.class_name()]
    }

    fn words(&self) -> Vec<String> {
        [&self.owner, &self.declarer, &self.name, &self.erased_params].map(String::clone).into()
    }
}

/// The driver's words for a function.
pub fn function(
    methods: &[Method],
    main: &SourceFile,
    signature: &Signature,
) -> Result<Vec<String>, CompileError> {
    let preference = |method: &Method| {
        if method.params.len() != signature.params.len() {
            return None;
        }
        let params = method.params.iter().zip(&signature.params);
        let distance: usize =
            params.map(|(shape, param)| shape.distance(&param.kind)).sum::<Option<_>>()?;
        Some((
            method.file != 0,
            signature.rank(&method.name)?,
            method.class_name() != "Solution",
            method.returns.distance(&signature.returns).is_none(),
            method.is("private"),
            distance,
            method.obscurity(main),
            method.owner != method.declarer,
        ))
    };
    let ranked = methods.iter().filter_map(|method| Some((preference(method)?, method)));
    let Some((_, best)) = ranked.min_by_key(|(preference, _)| *preference) else {
        let mut names: Vec<_> = (methods.iter().filter(|method| method.file == 0))
            .map(|method| method.name.as_str())
            .collect();
        names.sort_unstable();
        names.dedup();
        return Err(CompileError::missing_entry(&main.name, signature, names));
    };
    let scalars: Vec<_> = signature.params.iter().map(|p| p.kind.scalar().to_string()).collect();
    let string_depth = match signature.returns.scalar() {
        Type::String => signature.returns.depth().to_string(),
        _ => "-1".to_owned(),
    };
    Ok([best.words(), vec![scalars.join(","), string_depth]].concat())
}

/// The driver's words for a program.
pub fn program(
    methods: &[Method],
    main: &SourceFile,
    release: u32,
) -> Result<Vec<String>, CompileError> {
    let can_start = |method: &&Method| {
        let takes_arguments = method.erased_params == "java.lang.String[]";
        method.returns.scalar == "void"
            && if release >= RELAXED_MAIN {
                !method.is("private") && (takes_arguments || method.params.is_empty())
            } else {
                takes_arguments && method.is("public") && method.is("static")
            }
    };
    let preference = |method: &&Method| {
        let is_inherited = method.owner != method.declarer;
        let is_main = method.class_name() == "Main";
        (method.file != 0, method.obscurity(main), !is_main, is_inherited, method.params.is_empty())
    };
    let mains = || methods.iter().filter(|method| method.name == "main");
    let words = |method: &Method| [method.words(), vec!["--".to_owned()]].concat();
    mains().filter(can_start).min_by_key(preference).map(words).ok_or_else(|| {
        let fault = match mains().next() {
            Some(_) => "has a main method that Java cannot start",
            None => "has no main method",
        };
        let advice = "A program starts at a method that is declared exactly so:\n    public static void main(String[] args)";
        CompileError::new(format!("{} {fault}", main.name), advice)
    })
}
