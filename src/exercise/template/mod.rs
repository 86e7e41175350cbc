//! Makes inputs from a seed without a toolchain. A Jinja template prints what a generator would.
//!
//! ```text
//! [{{ numbers(200000, -1000, 1000) | sort }}, {{ number(1, 9) }}]
//! ```

mod functions;
mod random;
mod subprocess;

use std::io::{self, Write};
use std::sync::Arc;

use harness_base::text::MIB;
use minijinja::value::ValueKind;
use minijinja::{Environment, Error, ErrorKind, UndefinedBehavior, Value};
pub use subprocess::take_over;
use toml::Spanned;

use super::problem::Problem;

const MAX_BYTES: usize = 64 * MIB as usize;
/// The limit on the template engine's steps. This many take a few seconds.
const MAX_STEPS: u64 = 100_000_000;

/// The length of the longest template whose syntax is checked when the spec is loaded. Compiling
/// recurses once for each operator, so a longer template could overflow the stack. Longer templates
/// are checked only when they are rendered, in a subprocess.
const LONGEST_CHECKED: usize = 2048;
const STACK_FOR_CHECKING: usize = 64 * MIB as usize;

#[derive(Clone, Debug, PartialEq)]
pub struct Template(Arc<str>);

impl Template {
    pub fn parse(source: &Spanned<String>) -> Result<Self, Problem> {
        match syntax_error(source.get_ref()) {
            None => Ok(Self(source.get_ref().as_str().into())),
            Some(error) => Err(Problem::at_line(
                source,
                error.line().unwrap_or(1).saturating_sub(1),
                format!("this template is not valid Jinja: {}", reason(&error)),
            )),
        }
    }

    fn render_here(&self, seed: u64) -> Result<String, String> {
        let mut engine = Environment::new();
        engine.set_debug(false);
        engine.set_fuel(Some(MAX_STEPS));
        engine.set_undefined_behavior(UndefinedBehavior::Strict);
        engine.set_formatter(|out, _, value| match value.kind() {
            ValueKind::Undefined => Err(ErrorKind::UndefinedError.into()),
            ValueKind::String => Ok(write!(out, "{value}")?),
            _ => Ok(out.write_str(&json(value)?)?),
        });
        engine.add_filter("json", json);
        functions::add_all(&mut engine, seed);
        let mut printed = Bounded(Vec::new());
        let template = engine.template_from_str(&self.0);
        match template.and_then(|template| template.render_captured_to((), &mut printed)) {
            Ok(_) => Ok(String::from_utf8_lossy(&printed.0).into_owned() + "\n"),
            Err(error) => Err(format!(
                "line {} of its template: {}",
                error.line().unwrap_or(1),
                reason(&error)
            )),
        }
    }
}

fn syntax_error(source: &str) -> Option<Error> {
    if source.len() > LONGEST_CHECKED {
        return None;
    }
    let compile = |source: &str| Environment::empty().template_from_str(source).err();
    // Compiling evaluates constant expressions, and a short one such as `'a' * 9999999999` can fill
    // the memory. So a copy with `-` in place of `*` is compiled first. The real source is compiled
    // only if that copy has a syntax error, to get the right message.
    let check = || {
        let has_error = compile(&source.replace('*', "-")).is_some();
        if has_error { compile(source) } else { None }
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_FOR_CHECKING);
        thread.spawn_scoped(scope, check).ok()?.join().ok()?
    })
}

fn json(value: &Value) -> Result<String, Error> {
    serde_json::to_string(value).map_err(|error| functions::refusal(error.to_string()))
}

fn reason(error: &Error) -> String {
    match (error.kind(), error.detail()) {
        (ErrorKind::OutOfFuel, _) => format!("it takes over {MAX_STEPS} steps; loop less"),
        (ErrorKind::WriteFailure, _) => {
            format!("it prints over {} MiB; make the input smaller", MAX_BYTES as u64 / MIB)
        }
        (ErrorKind::InvalidOperation | ErrorKind::SyntaxError, Some(detail)) => detail.to_owned(),
        (kind, Some(detail)) => format!("{kind}: {detail}"),
        (kind, None) => kind.to_string(),
    }
}

struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rendered(source: &str) -> Result<String, String> {
        Template(source.into()).render_here(1)
    }

    /// Frozen answers are looked up by their inputs, so the input for a seed must never change.
    #[test]
    fn a_seed_always_gives_the_same_input() {
        let all = r#"{{ number(1, 999) }} {{ numbers(3, -9, 9) }} {{ distinct(3, 1, 99) }}
            {{- word(4, "abc") | json }} {{ words(2, 1, 3, "xy") }} {{ pick([1, 2, 3]) }}
            {{- picks(2, ["a", none]) }} {{ steps(4, 1, 2) | shuffle }} {{ tree(range(4), "random") }}"#;
        let first =
            r#"566 [5,9,-1] [87,44,75]"cbbb" ["xy","yy"] 3["a","a"] [7,5,1,3] [0,null,2,1,3]"#;
        assert_eq!(rendered(all).unwrap().trim(), first);
        assert_ne!(Template(all.into()).render_here(2), rendered(all));
    }

    #[test]
    fn values_print_as_json_and_trees_in_level_order() {
        for (expression, json) in [
            ("steps(4, 0, 1) | batch(2)", "[[0,1],[2,3]]"),
            ("[true, none] + [1.5] * 2", "[true,null,1.5,1.5]"),
            ("[1, 2] | zip(['a', 'b'])", r#"[[1,"a"],[2,"b"]]"#),
            ("distinct(5, 1, 5) | sort", "[1,2,3,4,5]"),
            ("tree([1, 2, 3, 4], 'balanced')", "[3,2,4,1]"),
            ("tree([1, 2, 3], 'left')", "[3,2,null,1]"),
            ("tree([1, 2, 3], 'right')", "[1,null,2,null,3]"),
            ("tree([], 'random')", "[]"),
        ] {
            assert_eq!(rendered(&format!("{{{{ {expression} }}}}")).unwrap().trim(), json);
        }
    }

    #[test]
    fn a_template_that_asks_the_impossible_is_told_why() {
        for (expression, words) in [
            ("number(2, 1)", "no number is from 2 to 1"),
            ("distinct(4, 1, 3)", "fewer than 4"),
            ("numbers(99999999999, 1, 3)", "at most 5000000"),
            ("words(5000000, 9, 99, 'a')", "at most 5000000"),
            ("pick([])", "nothing to pick"),
            ("tree([1], 'oak')", "balanced, random, left or right"),
            ("sise", "undefined"),
            ("'a' * 70000000", "over 64 MiB"),
        ] {
            let error = rendered(&format!("{{{{ {expression} }}}}")).unwrap_err();
            assert!(error.contains(words), "{expression}: {error}");
        }
    }
}
