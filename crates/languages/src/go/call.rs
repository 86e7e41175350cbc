//! Chooses the student's function for each entry, and generates the `main` that passes those
//! functions to the driver. The generated code uses none of Go's built-in functions, since the
//! student may have shadowed them.

use harness_base::value::{Api, Signature};
use serde_json::json;

use super::library::DRIVER_PATH;
use super::outline::{Function, Outline};
use super::starter;
use super::types::TYPES;

/// `Calls::main` puts the first entry on this line, and each further entry on the next.
const FIRST_ENTRY_LINE: usize = 4;

pub(crate) struct Calls<'a> {
    api: &'a Api,
    outlines: &'a [&'a Outline<'a>],
    /// If the exercise is a class, this is the name of its type.
    class: Option<&'a str>,
    /// For each entry, the Go statements that return the function to call, or `None` if no function
    /// fits.
    callees: Vec<Option<String>>,
    /// The student's functions and types that the generated calls refer to directly.
    pub roots: Vec<&'a str>,
}

impl<'a> Calls<'a> {
    pub(crate) fn new(api: &'a Api, outlines: &'a [&'a Outline<'a>]) -> Self {
        let mut calls = Self { api, outlines, class: None, callees: vec![], roots: vec![] };
        if let Some(class) = api.class() {
            calls.class = calls.class_type(class);
            calls.roots.extend(calls.class);
            let constructor = calls.constructor(class);
            calls.callees.push(constructor);
        }
        for (_, signature) in api.functions() {
            let entry = calls.entry(signature);
            calls.roots.extend(entry.map(|entry| entry.name));
            calls.callees.push(entry.map(|entry| calls.callee(entry, signature)));
        }
        calls
    }

    pub(crate) fn main(&self) -> String {
        let (setup, object) = match self.class {
            Some(class) if self.callees[0].is_some() => {
                (format!("var harnessObject *{class}{}", self.type_arguments()), "&harnessObject")
            }
            _ => (String::new(), "nil"),
        };
        let entries = self.callees.iter().enumerate().map(|(index, callee)| {
            let lacks_object = self.api.is_class && self.callees[0].is_none();
            let callee = match callee {
                Some(body) if !lacks_object => {
                    format!(", Callee: func() interface{{}} {{ {} }}", body.replace('\n', " "))
                }
                _ => String::new(),
            };
            format!(
                "{{Refusal: {}, SendsArgument: {}{}}},\n",
                json!(self.refusal(index)),
                self.api.entries[index].modifies.is_some(),
                callee
            )
        });
        format!(
            "package main\nimport harnessDriver \"{DRIVER_PATH}\"\n\
             func main() {{ {setup}; harnessDriver.Run({object}, []harnessDriver.Entry{{\n{}}}) }}\n",
            entries.collect::<String>()
        )
    }

    /// Drops the entry that the compiler refused at this line of `main`. Returns false if no entry
    /// is there.
    pub(crate) fn give_up(&mut self, line: usize) -> bool {
        let callee = self.callees.get_mut(line.saturating_sub(FIRST_ENTRY_LINE));
        callee.and_then(Option::take).is_some()
    }

    /// Writes the reply to a call that cannot be made.
    fn refusal(&self, index: usize) -> String {
        let signature = &self.api.entries[index];
        let is_constructor = self.api.is_class && index == 0;
        let found: Vec<_> = if is_constructor {
            self.types().collect()
        } else {
            self.candidates().map(|function| function.name).collect()
        };
        let problem = if is_constructor {
            self.class.map(|class| {
                format!("{class} has no constructor that takes the exercise's arguments")
            })
        } else {
            let name = found.iter().find(|name| signature.rank(name).is_some());
            name.map(|name| format!("The parameters of {name} do not fit the exercise's arguments"))
        };
        let wanted = starter::declaration(self.api, index);
        let why = problem.map(|problem| format!("{problem}; declare it as `{wanted}`"));
        json!({ "found": found, "why": why }).to_string()
    }

    fn functions(&self) -> impl Iterator<Item = &'a Function<'a>> + use<'a> {
        (self.outlines.iter().flat_map(|outline| &outline.declarations))
            .filter_map(|declaration| declaration.function.as_ref())
    }

    fn types(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.outlines.iter().flat_map(|outline| outline.types())
    }

    /// Lists all functions or, for a class, all methods. A method of another type counts because
    /// that type may be embedded in the class.
    fn candidates(&self) -> impl Iterator<Item = &'a Function<'a>> {
        self.functions().filter(|function| !self.api.is_class || function.receiver.is_some())
    }

    /// Finds the function or method that best fits the signature.
    fn entry(&self, signature: &Signature) -> Option<&'a Function<'a>> {
        let usual_type = self.class.unwrap_or("solution");
        (self.candidates())
            .filter(|function| function.parameters.len() == signature.params.len())
            .filter_map(|function| {
                let is_on_other_type =
                    function.receiver.map(|kind| !kind.eq_ignore_ascii_case(usual_type));
                let is_foreign = self.api.is_class && is_on_other_type == Some(true);
                Some(((is_foreign, signature.rank(function.name)?, is_on_other_type), function))
            })
            .min_by_key(|(rank, _)| *rank)
            .map(|(_, function)| function)
    }

    /// Writes the statements that return the entry as a value.
    fn callee(&self, entry: &Function, signature: &Signature) -> String {
        let name = entry.name;
        match entry.receiver {
            Some(_) if self.api.is_class => format!("return (*harnessObject).{name}"),
            Some(kind) => format!("{}; return harnessReceiver.{name}", self.receiver(kind, entry)),
            None if entry.type_parameters.is_empty() => format!("return {name}"),
            // A generic function cannot be used as a value, so a wrapper calls it with concrete
            // types.
            None => {
                let args: Vec<_> =
                    (0..entry.parameters.len()).map(|index| format!("harness{index}")).collect();
                let params: Vec<_> = (args.iter().zip(&signature.params))
                    .map(|(arg, param)| format!("{arg} {}", TYPES.write(&param.kind)))
                    .collect();
                let results: Vec<_> = (entry.results.iter())
                    .map(
                        |&kind| {
                            if ["error", "bool"].contains(&kind) { kind } else { "interface{}" }
                        },
                    )
                    .collect();
                let verb = if results.is_empty() { "" } else { "return " };
                let (params, args, results) =
                    (params.join(", "), args.join(", "), results.join(", "));
                format!("return func({params}) ({results}) {{ {verb}{name}({args}) }}")
            }
        }
    }

    /// Declares the receiver to use where the exercise asks for a plain function but the student
    /// wrote a method.
    fn receiver(&self, kind: &str, method: &Function) -> String {
        let fitting = self.constructors_of(kind).filter(|function| {
            function.results.len() == 1
                && (function.parameters.is_empty() || function.parameters == method.parameters)
        });
        match fitting.min_by_key(|function| function.parameters.len()) {
            Some(Function { name, parameters, .. }) if parameters.is_empty() => {
                format!("harnessReceiver := {name}()")
            }
            Some(Function { name, results, .. }) => {
                format!("harnessReceiver := harnessDriver.Construct({name}).({})", results[0])
            }
            None => format!("var harnessReceiver {kind}"),
        }
    }

    fn constructors_of(&self, kind: &str) -> impl Iterator<Item = &'a Function<'a>> {
        self.functions().filter(move |function| {
            let name = function.name.to_lowercase();
            let is_named = ["new", "make", "create"].iter().any(|verb| name.starts_with(verb));
            (is_named || name.contains("constructor")) && function.constructed_type() == Some(kind)
        })
    }

    /// Finds the type that has the class's name, or else the type that its constructor makes.
    fn class_type(&self, class: &Signature) -> Option<&'a str> {
        let named = self.types().filter_map(|name| Some((class.rank(name)?, name))).min();
        named.map(|(_, name)| name).or_else(|| {
            let is_constructor = |function: &&Function| {
                let rest = function.name.trim_start_matches(['N', 'n']).strip_prefix("ew");
                function.name == "Constructor"
                    || rest.is_some_and(|rest| class.rank(rest).is_some())
            };
            let made =
                self.functions().filter(is_constructor).filter_map(Function::constructed_type);
            made.into_iter().find(|kind| self.types().any(|name| name == *kind))
        })
    }

    fn constructor(&mut self, class: &Signature) -> Option<String> {
        let (kind, arguments) = (self.class?, self.type_arguments());
        let fitting = (self.constructors_of(kind))
            .filter(|function| function.parameters.len() == class.params.len())
            .min_by_key(|function| function.name != "Constructor");
        match fitting {
            Some(function) => {
                self.roots.push(function.name);
                let arguments = if function.type_parameters.is_empty() { "" } else { &arguments };
                Some(format!("return {}{arguments}", function.name))
            }
            None => (class.params.is_empty() && self.constructors_of(kind).next().is_none())
                .then(|| format!("return func() (zero {kind}{arguments}) {{ return }}")),
        }
    }

    /// Writes the class's type arguments. They are `[int]` for a `Stack[T]` whose methods have a
    /// `T` where the exercise has an int.
    fn type_arguments(&self) -> String {
        let methods = || self.functions().filter(|function| function.receiver == self.class);
        let count = methods().map(|method| method.type_parameters.len()).max().unwrap_or(0);
        let argument = |position: usize| {
            let mut uses = methods().filter_map(|method| {
                let name = method.type_parameters.get(position)?;
                let (_, entry) =
                    self.api.functions().find(|(_, e)| e.rank(method.name).is_some())?;
                let params = method.parameters.iter().zip(entry.params.iter().map(|p| &p.kind));
                let mut pairs = params.chain(method.results.first().zip(Some(&entry.returns)));
                pairs.find(|(written, _)| *written == name).map(|(_, kind)| TYPES.write(kind))
            });
            uses.find(|kind| !kind.is_empty()).unwrap_or_else(|| "int".to_owned())
        };
        let arguments: Vec<_> = (0..count).map(argument).collect();
        if arguments.is_empty() { String::new() } else { format!("[{}]", arguments.join(", ")) }
    }
}
