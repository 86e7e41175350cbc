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

use super::{Api, Call, Param, Separated, Signature, Type, Value};
use crate::text;

/// The calls of one case, with what they call.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    pub api: Arc<Api>,
    pub calls: Arc<[Call]>,
}

/// What a line says must come of its call.
#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    Answers(Value),
    /// The accepted kinds; any, if there is none.
    Raises(Vec<String>),
}

#[derive(Debug)]
pub struct ScriptError {
    /// From 0.
    pub line: usize,
    pub message: String,
}

impl Script {
    /// One call of an exercise's only function.
    pub fn of_args(api: &Arc<Api>, args: Vec<Value>) -> Result<Self, String> {
        let signature = api.sole().ok_or(
            "this exercise has a class or several functions, so write calls, as in name(1, 2)",
        )?;
        let call = Call { entry: 0, args: Param::check_all(&signature.params, args)? };
        Ok(Self { api: api.clone(), calls: Arc::new([call]) })
    }

    /// The script, and each call's claim.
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

    /// The arguments, if this is one call of an exercise's only function.
    pub fn sole_args(&self) -> Option<&[Value]> {
        match &*self.calls {
            [call] if self.api.sole().is_some() => Some(&call.args),
            _ => None,
        }
    }

    pub fn signature(&self, index: usize) -> &Signature {
        &self.api.entries[self.calls[index].entry]
    }

    /// One call, as it is written.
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

impl Signature {
    /// The types of what a call's answer is made of: the result, then the modified argument.
    pub fn answer_types(&self) -> Vec<&Type> {
        let returned = Some(&self.returns).filter(|kind| **kind != Type::Nothing);
        returned.into_iter().chain(self.modified().map(|index| &self.params[index].kind)).collect()
    }

    /// Whether a call that ends normally leaves nothing to judge.
    pub fn has_no_answer(&self) -> bool {
        !self.prints && self.answer_types().is_empty()
    }

    /// Takes `value` as a call's answer, or says why it cannot be one.
    pub fn check_answer(&self, value: Value) -> Result<Value, String> {
        let check = |kind: &Type, value| Param::unbounded("the answer", kind.clone()).check(value);
        match (self.answer_types().as_slice(), value) {
            (_, text @ Value::Text(_)) if self.prints => Ok(text),
            _ if self.prints => {
                Err(format!("the answer of {} is the text that it prints", self.name))
            }
            ([], Value::Null) => Ok(Value::Null),
            ([], _) => Err(format!(
                "{} returns nothing; remove the answer, or give it `returns`",
                self.name
            )),
            ([kind], value) => check(kind, value),
            (kinds, Value::List(pair)) if pair.len() == kinds.len() => {
                let checked = kinds.iter().zip(pair).map(|(kind, value)| check(kind, value));
                checked.collect::<Result<_, _>>().map(Value::List)
            }
            _ => Err(format!("the answer of {} is the pair [returned, argument]", self.name)),
        }
    }
}

impl Param {
    /// Takes each value as its parameter's type, or says how they break the types or the bounds.
    pub fn check_all(params: &[Param], values: Vec<Value>) -> Result<Vec<Value>, String> {
        if params.is_empty() && !values.is_empty() {
            return Err("this exercise takes no input".to_owned());
        }
        if params.len() != values.len() {
            let names: Vec<_> = params.iter().map(|param| param.name.as_str()).collect();
            return Err(format!(
                "this exercise takes {} ({}), not {}",
                text::count(params.len(), "value"),
                names.join(", "),
                values.len()
            ));
        }
        params.iter().zip(values).map(|(param, value)| param.check(value)).collect()
    }
}

/// What is left of a script.
struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    /// Skips to the start of a call, if there is another.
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
        if let Some(class) = api.class().filter(|_| is_first && entry != 0) {
            return Err(format!("there is no object yet; start with {}(...)", class.name));
        }
        let args = self.arguments()?;
        if args.len() != signature.params.len() {
            return Err(format!(
                "{signature} takes {}, not {}",
                text::count(signature.params.len(), "argument"),
                args.len()
            ));
        }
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

    fn arguments(&mut self) -> Result<Vec<Value>, String> {
        let mut args = Vec::new();
        while !self.eat(")") {
            if !args.is_empty() && !self.eat(",") {
                return Err("put a comma between arguments, and `)` after the last".to_owned());
            }
            args.push(self.value()?);
        }
        Ok(args)
    }

    fn value(&mut self) -> Result<Value, String> {
        self.0 = self.0.trim_start();
        // A JSON reader takes no `)` or `;` for the end of a bare number or word.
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
        let rest = self.0.trim_start().strip_prefix(word);
        // A call of `raisesCount` on the next line is no `raises`.
        let rest = rest.filter(|rest| {
            word != "raises" || !rest.starts_with(|c: char| c.is_alphanumeric() || "_(".contains(c))
        });
        self.0 = rest.unwrap_or(self.0);
        rest.is_some()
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
