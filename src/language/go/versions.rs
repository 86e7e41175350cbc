//! Code that was written for a later Go than the one installed.

use super::library;
use crate::language::Toolchain;

/// Standard packages, and the version that brought each.
const LATER_PACKAGES: &[(&str, &str)] = &[
    ("cmp", "1.21"),
    ("maps", "1.21"),
    ("slices", "1.21"),
    ("log/slog", "1.21"),
    ("math/rand/v2", "1.22"),
    ("iter", "1.23"),
    ("unique", "1.23"),
];

/// A definition of a function that is built in from Go 1.21.
pub fn built_in(name: &str) -> Option<String> {
    let (_, beats) = [("min", '<'), ("max", '>')].into_iter().find(|(known, _)| *known == name)?;
    // A NaN wins, and is the only value that differs from itself.
    Some(format!(
        "func {name}[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 \
         | ~uint64 | ~float32 | ~float64 | ~string](best T, others ...T) T {{ \
         for _, x := range others {{ if x {beats} best || x != x {{ best = x }} }}; return best }}\n"
    ))
}

pub fn first_with_package(path: &str) -> Option<&'static str> {
    LATER_PACKAGES.iter().find(|(known, _)| *known == path).map(|(_, version)| *version)
}

/// Whether a later Go might accept the code of which this one's compiler said `message`.
pub fn may_be_later(toolchain: &Toolchain, message: &str) -> bool {
    let lacks = |path| !library::is_installed(toolchain, path);
    match message.split_once("undefined: ").map(|(_, name)| (name, name.split_once('.'))) {
        Some(("clear", _)) => lacks("slices"),
        Some((name, None)) => first_with_package(name).is_some() && lacks(name),
        Some((_, Some((package, _)))) => {
            lacks("iter") && library::package_named(toolchain, package).is_some()
        }
        None => message.contains("range over") && lacks("iter"),
    }
}
