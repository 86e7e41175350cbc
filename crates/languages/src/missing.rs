//! The messages for a function, class or method that a driver could not find or call.

use harness_base::text;
use harness_base::value::{Api, Signature};

use super::CompileError;

impl CompileError {
    /// Reports a missing function. `found` has the names of the functions that the file does
    /// define.
    pub fn missing_entry<'a>(
        file: &str,
        wanted: &Signature,
        found: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let found: Vec<&str> = found.into_iter().collect();
        let name = &wanted.name;
        let count = text::count(wanted.params.len(), "parameter");
        let (summary, advice) =
            if let Some(same) = found.iter().find(|found| wanted.rank(found).is_some()) {
                (
                    format!("{file} has no {name} that can be called with {count}"),
                    format!("Check the parameters of {same}."),
                )
            } else if let Some(near) =
                wanted.names().find_map(|name| text::nearest(name, found.iter().copied()))
            {
                (
                    format!("{file} has no function {name}; the nearest name is {near}"),
                    format!("If {near} is your solution, rename it."),
                )
            } else {
                let advice = match found.as_slice() {
                    [] => "The file defines no function.".to_owned(),
                    names => format!("The file defines: {}.", names.join(", ")),
                };
                (format!("{file} has no function {name}"), advice)
            };
        Self::new(summary, format!("The exercise calls {wanted}\n{advice}"))
    }

    /// Reports that `api.entries[entry]`, a function, class or method, is missing or cannot be
    /// called. `found` lists the names that the file or class does define. `why` is the driver's
    /// explanation, if it found the entry but could not call it.
    pub fn missing(
        file: &str,
        api: &Api,
        entry: usize,
        found: &[String],
        why: Option<&str>,
    ) -> Self {
        let (wanted, names) = (&api.entries[entry], || found.iter().map(String::as_str));
        let (owner, noun) = match api.class() {
            Some(_) if entry == 0 => (file, "class"),
            Some(class) => (class.name.as_str(), "method"),
            None if why.is_none() => return Self::missing_entry(file, wanted, names()),
            None => (file, "function"),
        };
        let name = &wanted.name;
        let near = wanted.names().find_map(|name| text::nearest(name, names()));
        let (summary, advice) = match (why, near) {
            (Some(why), _) => {
                (format!("the {noun} {name} cannot be called as it is declared"), why.to_owned())
            }
            (None, Some(same)) if wanted.rank(same).is_some() => (
                format!(
                    "{owner} has no {name} that can be called with {}",
                    text::count(wanted.params.len(), "parameter")
                ),
                format!("Check the parameters of {same}."),
            ),
            (None, Some(near)) => (
                format!("{owner} has no {noun} {name}; the nearest name is {near}"),
                format!("If {near} is meant, rename it."),
            ),
            (None, None) if found.is_empty() => {
                (format!("{owner} has no {noun} {name}"), String::new())
            }
            (None, None) => (
                format!("{owner} has no {noun} {name}"),
                format!("It defines: {}.", found.join(", ")),
            ),
        };
        Self::new(summary, format!("The exercise calls {wanted}\n{advice}"))
    }
}
