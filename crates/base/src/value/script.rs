//! Calls written as text, in a spec's `calls`, after `--input` and in failures.
//!
//! ```text
//! Inbox(1)
//! oldest() raises IndexError|LookupError
//! add("a")
//! oldest() -> "a"
//! ```
//!
//! Arguments and answers are JSON. A `;` may stand for a line's end, and `#` starts a comment.

use std::fmt;
use std::sync::Arc;

use super::{Api, Call, Param, Separated, Signature, Value};
use crate::text;

/// The calls of one case, and the API that they call.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    pub api: Arc<Api>,
    pub calls: Arc<[Call]>,
}

/// The expected result that is written after a call.
#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    Answers(Value),
    /// The call must raise one of these kinds of error. An empty list accepts any error.
    Raises(Vec<String>),
}

#[derive(Debug)]
pub struct ScriptError {
    /// The line of the error, counted from 0.
    pub line: usize,
    pub message: String,
}

impl Script {
    /// Makes a script of a single call of an exercise's only function.
    pub fn of_args(api: &Arc<Api>, args: Vec<Value>) -> Result<Self, String> {
        let signature = api.sole().ok_or(
            "this exercise has a class or several functions, so write calls, as in name(1, 2)",
        )?;
        let call = Call { entry: 0, args: Param::check_all(&signature.params, args)? };
        Ok(Self { api: api.clone(), calls: Arc::new([call]) })
    }

    /// Makes a single call from named arguments, as in `nums = [1, 2], target = 3`. Returns `None`
    /// if the text does not start with a name and `=`, or if the API is not one function.
    pub fn of_named_args(api: &Arc<Api>, text: &str) -> Option<Result<Self, String>> {
        Reader(text).name()?;
        let closed = format!("{text})");
        let mut reader = Reader(&closed);
        Some(reader.arguments(api.sole()?).and_then(|args| match reader.0 {
            "" => Self::of_args(api, args),
            _ => Err("remove the `)` after the arguments".to_owned()),
        }))
    }

    /// Parses a script. Also returns the expected result that is written after each call, if any.
    pub fn parse(api: &Arc<Api>, text: &str) -> Result<(Self, Vec<Option<Claim>>), ScriptError> {
        let (mut calls, mut claims, mut reader) = (Vec::new(), Vec::new(), Reader(text));
        while reader.find_call() {
            let start = text.len() - reader.0.len();
            let (call, claim) = reader.line(api, calls.is_empty()).map_err(|message| {
                ScriptError { line: text[..start].matches('\n').count(), message }
            })?;
            calls.push(call);
            claims.push(claim);
        }
        if calls.is_empty() {
            let message =
                format!("there is no call; write one, as in {}(...)", api.entries[0].name);
            return Err(ScriptError { line: 0, message });
        }
        Ok((Self { api: api.clone(), calls: calls.into() }, claims))
    }

    /// Returns the arguments, if the script is a single call of an exercise's only function.
    pub fn sole_args(&self) -> Option<&[Value]> {
        match &*self.calls {
            [call] if self.api.sole().is_some() => Some(&call.args),
            _ => None,
        }
    }

    pub fn signature(&self, index: usize) -> &Signature {
        &self.api.entries[self.calls[index].entry]
    }

    /// Returns the text of the call at `index`.
    pub fn line(&self, index: usize) -> String {
        format!("{}({})", self.signature(index).name, Separated(&self.calls[index].args))
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (0..self.calls.len()).try_for_each(|index| writeln!(f, "{}", self.line(index)))
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Claim::Answers(value) => write!(f, "-> {value}"),
            Claim::Raises(kinds) => f.write_str(format!("raises {}", kinds.join("|")).trim_end()),
        }
    }
}

/// Reads a script, and holds the text that is still unread.
struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    /// Skips to the start of the next call. Returns false if there is none.
    fn find_call(&mut self) -> bool {
        loop {
            self.take_while(|c| c.is_whitespace() || c == ';');
            if !self.0.starts_with('#') {
                return !self.0.is_empty();
            }
            self.take_while(|c| c != '\n');
        }
    }

    fn line(&mut self, api: &Api, is_first: bool) -> Result<(Call, Option<Claim>), String> {
        let name = self.take_while(|c| c.is_alphanumeric() || c == '_');
        if name.is_empty() || !self.eat("(") {
            return Err(format!("write a call, as in {}(...)", api.entries[0].name));
        }
        let entry = entry_named(api, name)?;
        let signature = &api.entries[entry];
        if let Some(class) = api.class()
            && is_first
            && entry != 0
        {
            return Err(format!("there is no object yet; start with {}(...)", class.name));
        }
        let args = self.arguments(signature)?;
        let call = Call { entry, args: Param::check_all(&signature.params, args)? };
        let claim = if self.eat("->") {
            Some(Claim::Answers(signature.check_answer(self.value()?)?))
        } else if self.eat("raises") {
            let kinds = self.take_while(|c| !"\n;#".contains(c)).split('|').map(str::trim);
            Some(Claim::Raises(kinds.filter(|kind| !kind.is_empty()).map(str::to_owned).collect()))
        } else {
            None
        };
        match self.take_while(|c| !"\n;#".contains(c)).trim() {
            "" => Ok((call, claim)),
            rest => Err(format!(
                "`{}` follows the call; write `-> ANSWER`, `raises`, or nothing",
                text::shorten(rest, 30)
            )),
        }
    }

    /// Reads the arguments and the closing `)`. An argument may be given by its parameter's name,
    /// as in `target = 3`.
    fn arguments(&mut self, signature: &Signature) -> Result<Vec<Value>, String> {
        let (mut args, mut places) = (Vec::new(), Vec::new());
        while !self.eat(")") {
            let has_comma = args.is_empty() || self.eat(",");
            let named = self.name();
            if !has_comma && named.is_none() {
                return Err("put a comma between arguments, and `)` after the last".to_owned());
            }
            places.push(named.map_or(Ok(args.len()), |name| param_named(signature, name))?);
            args.push(self.value()?);
        }
        let params = &signature.params;
        if args.len() != params.len() {
            let wanted = text::count(params.len(), "argument");
            return Err(format!("{signature} takes {wanted}, not {}", args.len()));
        }
        if let Some(absent) = (0..params.len()).find(|place| !places.contains(place)) {
            return Err(format!(
                "`{}` has no value, and another parameter has two",
                params[absent].name
            ));
        }
        let mut placed: Vec<_> = places.into_iter().zip(args).collect();
        placed.sort_by_key(|(place, _)| *place);
        Ok(placed.into_iter().map(|(_, value)| value).collect())
    }

    /// Reads `NAME =` if that comes next, and returns the name.
    fn name(&mut self) -> Option<&'a str> {
        let mut ahead = Reader(self.0.trim_start());
        let name = ahead.take_while(|c| c.is_alphanumeric() || c == '_');
        if name.is_empty() || !ahead.eat("=") {
            return None;
        }
        *self = ahead;
        Some(name)
    }

    fn value(&mut self) -> Result<Value, String> {
        self.0 = self.0.trim_start();
        // The JSON reader does not stop at a `)` or `;` after a bare number or word, so the text is
        // cut there first.
        let json = match self.0.starts_with(['[', '{', '"']) {
            true => self.0,
            false => self.0.split([')', ';', ',', '#', '\n']).next().unwrap_or_default(),
        };
        let mut values = serde_json::Deserializer::from_str(json).into_iter();
        let Some(Ok(value)) = values.next() else {
            let shown = text::shorten(json.lines().next().unwrap_or_default(), 30);
            return Err(format!(
                "`{shown}` is not JSON; write null, true and false so, and strings in double quotes"
            ));
        };
        self.0 = &self.0[values.byte_offset()..];
        Ok(value)
    }

    fn eat(&mut self, word: &str) -> bool {
        let Some(rest) = self.0.trim_start().strip_prefix(word) else { return false };
        // A call such as `raisesCount()` on the next line must not be read as the word `raises`.
        let name_goes_on = rest.starts_with(|c: char| c.is_alphanumeric() || "_(".contains(c));
        if word == "raises" && name_goes_on {
            return false;
        }
        self.0 = rest;
        true
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.0.split_at(self.0.find(|c| !wanted(c)).unwrap_or(self.0.len()));
        self.0 = rest;
        taken
    }
}

fn entry_named(api: &Api, name: &str) -> Result<usize, String> {
    let exact = api.entries.iter().position(|entry| entry.name == name);
    let ranked = api
        .entries
        .iter()
        .enumerate()
        .filter_map(|(index, entry)| Some((entry.rank(name)?, index)));
    exact.or_else(|| Some(ranked.min()?.1)).ok_or_else(|| {
        let names: Vec<_> = api.entries.iter().map(|entry| entry.name.as_str()).collect();
        match text::nearest(name, names.iter().copied()) {
            Some(near) => format!("there is no `{name}` to call; did you mean `{near}`?"),
            None => format!("there is no `{name}` to call; use {}", names.join(", ")),
        }
    })
}

fn param_named(signature: &Signature, name: &str) -> Result<usize, String> {
    let fold = |name: &str| name.replace('_', "").to_lowercase();
    let names = || signature.params.iter().map(|param| param.name.as_str());
    let exact = names().position(|known| known == name);
    exact.or_else(|| names().position(|known| fold(known) == fold(name))).ok_or_else(|| {
        match text::nearest(name, names()) {
            Some(near) => format!("there is no parameter `{name}`; did you mean `{near}`?"),
            None => format!("{signature} has no parameter `{name}`"),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::mutation::mutants;

    #[test]
    fn fuzzed_calls_are_refused_or_read_back_as_they_are_shown() {
        let param = |name, kind: &str| Param::unbounded(name, kind.parse().unwrap());
        let params = vec![
            param("a", "list<optional<double>>"),
            param("b", "map<int, string>"),
            param("t", "TreeNode"),
        ];
        let api = Arc::new(Api::function(Signature::new("f", params, "long".parse().unwrap())));
        let samples = [
            "f([1.5, null], {\"1\": \"é\\n\"}, [1, null, 2]) -> 7 # why\nf([], {}, [])",
            "f(t = [1], a = [2e3], b = {}) raises A|B; F([-0.0], {}, [3, 4, 5]) raises",
            "a = [1], b = {\"-2\": \"\"}, t = []",
        ];
        let mut accepted = 0;
        for text in mutants(&samples) {
            let named = Script::of_named_args(&api, &text).and_then(Result::ok);
            let listed = Script::parse(&api, &text).ok().map(|(script, _)| script);
            for script in named.into_iter().chain(listed) {
                let again = Script::parse(&api, &script.to_string());
                assert_eq!(again.ok().map(|(script, _)| script), Some(script), "{text:?}");
                accepted += 1;
            }
        }
        assert!(accepted > 20, "only {accepted} were valid");
    }
}
