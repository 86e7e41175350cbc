//! Choosing the entry, and the few lines that call it. driver.hpp does the rest.

use super::starter::spelling;
use crate::language::native::Call;
use crate::language::native::convention::Plan;
use crate::language::native::outline::{Function, Outline};
use crate::value::{Signature, Type};

/// The words in a call that a student might have made into macros.
const WORDS: &str = "Argument Integer List Parameters Real Reply Text class cout finish flush from new string vector";
/// After `sync_with_stdio(false)`, flushing C's stdout is not enough.
const FLUSH: &str = "#if defined _GLIBCXX_IOSTREAM || defined _LIBCPP_IOSTREAM
std::cout.flush();
#endif";

pub fn calls(outline: &Outline, signature: &Signature) -> Vec<Call> {
    let mut functions: Vec<&Function> =
        outline.functions.iter().filter(|found| signature.rank(&found.name).is_some()).collect();
    functions.sort_by_key(|function| {
        let is_defined = outline.definitions().any(|other| {
            other.name == function.name && other.scope.last() == function.scope.last()
        });
        let in_solution = function.scope.last().is_some_and(|class| class == "Solution");
        let rank = signature.rank(&function.name);
        (!is_defined, rank, !in_solution, function.is_private, function.scope.len())
    });

    let arity = signature.params.len();
    let (mut calls, mut in_c_style) = (Vec::new(), Vec::new());
    for &function in &functions {
        let entry = Entry::new(function, outline, signature);
        if (function.required..=function.params.len()).contains(&arity) {
            calls.push(entry.with_own_types());
            // The overloads that it has then are the library's, which must not answer for it.
            let is_alone = functions.iter().all(|f| f.params.len() == function.params.len())
                && functions.iter().filter(|f| f.definition.is_some()).count() == 1;
            calls.extend(
                (is_alone && function.scope.is_empty()).then(|| entry.with_written_types()),
            );
            calls.push(entry.with_usual_types());
        } else if let Some(plan) = Plan::new(function, signature, outline) {
            in_c_style.push(entry.in_c_style(&plan));
        }
    }
    calls.extend(in_c_style);
    calls.extend(guesses(outline, signature));
    let mut distinct = Vec::new();
    for call in calls {
        if !distinct.contains(&call) {
            distinct.push(call);
        }
    }
    distinct
}

/// For an entry that is inherited, is a lambda, or that macros have hidden from the parser.
fn guesses(outline: &Outline, signature: &Signature) -> Vec<Call> {
    let mut calls = Vec::new();
    for name in outline.words.iter().filter(|word| signature.rank(word).is_some()) {
        let class = outline.words.get("Solution").or(outline.classes.first());
        // A name that the file only uses could be the library's, as `gcd` is.
        let may_be_free =
            (outline.confused && outline.heads.contains(name)) || outline.variables.contains(name);
        for class in class.into_iter().map(Some).chain(may_be_free.then_some(None)) {
            let scope = class.into_iter().cloned().collect();
            let function = Function { scope, name: name.clone(), ..Function::default() };
            let needs_object = class.is_some();
            let entry =
                Entry { needs_object, shares_arguments: false, function: &function, signature };
            calls.push(entry.with_usual_types());
        }
    }
    calls
}

struct Entry<'a> {
    function: &'a Function,
    signature: &'a Signature,
    needs_object: bool,
    /// The constructor takes what the entry takes, as in `Board(n).count(n)`.
    shares_arguments: bool,
}

impl<'a> Entry<'a> {
    fn new(function: &'a Function, outline: &Outline, signature: &'a Signature) -> Self {
        let is_member = function.scope.last().is_some_and(|last| outline.classes.contains(last));
        let constructors = outline.functions.iter().filter(|other| {
            other.scope == function.scope && function.scope.last() == Some(&other.name)
        });
        let bases = |of: &Function| Vec::from_iter(of.params.iter().map(|p| p.base.clone()));
        let shares_arguments = constructors.clone().all(|constructor| constructor.required > 0)
            && constructors.clone().any(|constructor| bases(constructor) == bases(function));
        Self {
            function,
            signature,
            needs_object: is_member && !function.is_static,
            shares_arguments,
        }
    }

    fn scope(&self) -> String {
        self.function.scope.iter().fold("HARNESS_SCOPE".to_owned(), |path, part| path + "::" + part)
    }

    /// Lets the compiler find the parameter types of the overload with this many parameters.
    fn with_own_types(&self) -> Call {
        self.with_types_of("", &format!("{}::{}", self.scope(), self.function.name))
    }

    fn with_written_types(&self) -> Call {
        let twin = format!("void harness_twin{};\n", self.function.parameter_list);
        self.with_types_of(&twin, "harness_twin")
    }

    fn with_types_of(&self, declaration: &str, function: &str) -> Call {
        let types: Vec<_> =
            (0..self.function.params.len()).map(|n| format!("Harness{n}")).collect();
        let classes: String = types.iter().map(|name| format!(", class {name}")).collect();
        let types = types.join(", ");
        let overload = |owner: &str, pointer: &str, suffix: &str| {
            format!(
                "template <class HarnessResult{owner}{classes}> harness_driver::Parameters<{types}> \
                 harness_parameters(HarnessResult ({pointer})({types}){suffix});\n"
            )
        };
        let overloads = overload("", "*", "")
            + &overload(", class HarnessOwner", "HarnessOwner::*", "")
            + &overload(", class HarnessOwner", "HarnessOwner::*", " const");
        let found = format!("decltype(harness_parameters(&{function}))");
        self.call(&(overloads + declaration), &self.reply(&self.arguments(&found)))
    }

    /// Passes the starter's types, which picks among overloads and serves templates.
    fn with_usual_types(&self) -> Call {
        let kinds = || self.signature.params.iter().map(|param| &param.kind);
        let types: Vec<_> = kinds().map(|kind| spelling(kind, "std::") + "&").collect();
        let parameters = format!("harness_driver::Parameters<{}>", types.join(", "));
        let mut call = self.call("", &self.reply(&self.arguments(&parameters)));
        call.headers.extend(kinds().any(|kind| kind.depth() > 0).then_some("vector"));
        call.headers.extend(kinds().any(|kind| *kind.scalar() == Type::String).then_some("string"));
        call
    }

    fn in_c_style(&self, plan: &Plan) -> Call {
        let reply = if plan.returns_pointer() {
            plan.reply(&self.invocation(&plan.arguments), &self.signature.returns)
        } else {
            self.reply(&plan.arguments)
        };
        self.call("", &format!("{}{reply}", plan.setup))
    }

    fn arguments(&self, parameters: &str) -> String {
        let arguments = self.signature.params.iter().enumerate().map(|(index, param)| {
            let kind = driver_type(&param.kind);
            format!(
                "harness_driver::Argument<{index}, {parameters}>::from({kind}(), harness_argument({index}))"
            )
        });
        arguments.collect::<Vec<_>>().join(", ")
    }

    fn invocation(&self, arguments: &str) -> String {
        let (scope, name) = (self.scope(), &self.function.name);
        if self.needs_object {
            let shared = if self.shares_arguments { arguments } else { "" };
            format!("(new {scope}({shared}))->{name}({arguments})")
        } else {
            format!("{scope}::{name}({arguments})")
        }
    }

    fn reply(&self, arguments: &str) -> String {
        let returns = &self.signature.returns;
        let scalar = match returns.scalar() {
            Type::Int | Type::Long => "i",
            Type::Char => "c",
            _ => "s",
        };
        let wanted = "l".repeat(returns.depth()) + scalar;
        let call = self.invocation(arguments);
        format!("harness_driver::finish(({call}, harness_driver::Reply{{\"{wanted}\"}}));")
    }

    fn call(&self, declarations: &str, body: &str) -> Call {
        let undefine: String = WORDS.split(' ').map(|word| format!("#undef {word}\n")).collect();
        Call {
            code: format!("{undefine}{declarations}void harness_call() {{\n{body}\n{FLUSH}\n}}"),
            headers: Vec::new(),
            reaches_private: self.function.is_private,
        }
    }
}

fn driver_type(kind: &Type) -> String {
    match kind {
        Type::Int | Type::Long | Type::Bool | Type::Char => "harness_driver::Integer".to_owned(),
        Type::Double => "harness_driver::Real".to_owned(),
        Type::String => "harness_driver::Text".to_owned(),
        Type::List(item) => format!("harness_driver::List<{}>", driver_type(item)),
        _ => unreachable!("TRANSITION"),
    }
}
