//! Writes the few lines that call an entry. driver.hpp does the rest.

use harness_base::value::{Signature, Type};

use super::types::{TYPES, headers};
use crate::native::convention::{Callee, Plan};
use crate::native::outline::{CType, Function, Outline};
use crate::native::{GeneratedCall, reported_argument};

/// The generated call uses these identifiers. It `#undef`s them first, in case the student defined
/// any as a macro.
const WORDS: &str = "Argument Chain Integer List Map Nodes Optional Parameters Real Reply Text Tree \
    class cout finish flush from give held keep lend made map new optional show_watched string vector";

/// Says what a function is called on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Receiver {
    /// The function is free or static.
    None,
    /// Each call gets a new object.
    Made,
    /// Each call gets a new object, whose constructor takes the entry's arguments, as in
    /// `Board(n).count(n)`.
    MadeWithArguments,
    /// The function is the constructor of the exercise's class.
    Constructed,
    /// The function is called on the object that the exercise's constructor made.
    Kept,
}

pub(crate) struct Entry<'a> {
    pub index: usize,
    pub signature: &'a Signature,
    pub outline: &'a Outline,
    pub function: Function,
    pub receiver: Receiver,
}

impl Entry<'_> {
    pub(crate) fn takes_the_arguments(&self) -> bool {
        (self.function.required..=self.function.params.len()).contains(&self.signature.params.len())
    }

    fn scope(&self) -> String {
        self.function.scope.iter().fold("HARNESS_SCOPE".to_owned(), |path, part| path + "::" + part)
    }

    /// Lets the compiler find the parameter types of the overload with this many parameters.
    pub(crate) fn with_own_types(&self) -> GeneratedCall {
        self.with_types_of("", &format!("{}::{}", self.scope(), self.function.name))
    }

    /// Gets the parameter types from a dummy declaration with a copy of the student's parameter
    /// list. This works where the function's address cannot be taken, as for a constructor.
    pub(crate) fn with_written_types(&self) -> GeneratedCall {
        let twin = format!("harness_twin_{}", self.index);
        self.with_types_of(&format!("void {twin}{};\n", self.function.parameter_list), &twin)
    }

    fn with_types_of(&self, declaration: &str, function: &str) -> GeneratedCall {
        let types: Vec<_> =
            (0..self.function.params.len()).map(|n| format!("Harness{n}")).collect();
        let classes: String = types.iter().map(|name| format!(", class {name}")).collect();
        let (types, finder) = (types.join(", "), format!("harness_parameters_{}", self.index));
        let overload = |owner: &str, pointer: &str, suffix: &str| {
            format!(
                "template <class HarnessResult{owner}{classes}> harness_driver::Parameters<{types}> \
                 {finder}(HarnessResult ({pointer})({types}){suffix});\n"
            )
        };
        let overloads = overload("", "*", "")
            + &overload(", class HarnessOwner", "HarnessOwner::*", "")
            + &overload(", class HarnessOwner", "HarnessOwner::*", " const");
        self.with_types(&(overloads + declaration), &format!("decltype({finder}(&{function}))"))
    }

    /// Passes arguments of the types that the starter uses. The compiler then chooses among
    /// overloads, or deduces a template's arguments.
    pub(crate) fn with_usual_types(&self) -> GeneratedCall {
        let kinds = || self.signature.params.iter().map(|param| &param.kind);
        let types: Vec<_> = kinds().map(|kind| TYPES.write(kind) + "&").collect();
        let parameters = format!("harness_driver::Parameters<{}>", types.join(", "));
        GeneratedCall {
            headers: kinds().flat_map(headers).collect(),
            ..self.with_types("", &parameters)
        }
    }

    fn with_types(&self, declarations: &str, parameters: &str) -> GeneratedCall {
        let watched = reported_argument(self.signature, &self.function.returns);
        let mut body = format!("typedef {parameters} harness_types;\n");
        let (mut arguments, mut copies) = (Vec::new(), Vec::new());
        for (index, param) in self.signature.params.iter().enumerate() {
            let argument = format!("harness_driver::Argument<{index}, harness_types>");
            let kind = driver_type(&param.kind);
            let read = format!("{argument}::from({kind}(), harness_argument({index}))");
            let pass = if watched == Some(index) { "lend" } else { "give" };
            body += &format!("auto &harness_{index} = {read};\n");
            arguments.push(format!("{argument}::{pass}(harness_{index})"));
            copies.push(format!("{argument}::give({read})"));
        }
        body += "harness_begin();\n";
        body += &reply(&self.invocation(&arguments, &copies));
        body.extend(watched.map(|n| format!("harness_driver::show_watched(harness_{n});\n")));
        self.call(declarations, body)
    }

    pub(crate) fn in_c_style(&self) -> Option<GeneratedCall> {
        let Self { index, signature, outline, function, .. } = self;
        let void = CType::void();
        let returns =
            if self.receiver == Receiver::Constructed { &void } else { &function.returns };
        let params = &function.params;
        let plan = Plan::new(&Callee { index: *index, signature, params, returns, outline })?;
        // If no parameter is a pointer, the calls in the style of C++ already cover this function.
        if params.iter().all(|param| outline.resolve(param).pointers == 0) {
            return None;
        }
        let call = self.invocation(&plan.arguments, &plan.arguments);
        let is_pointer = outline.resolve(returns).pointers > 0;
        let reply = if is_pointer { plan.reply(&call) } else { reply(&call) };
        let body = format!("{}harness_begin();\n{reply}{}", plan.setup, plan.watch);
        Some(self.call(&plan.declarations, body))
    }

    /// Writes the call expression. `copies` is a second set of the arguments, which
    /// `Receiver::MadeWithArguments` passes to the constructor.
    fn invocation(&self, arguments: &[String], copies: &[String]) -> String {
        let (scope, arguments) = (self.scope(), arguments.join(", "));
        let call = format!("{}({arguments})", self.function.name);
        match self.receiver {
            Receiver::None => format!("{scope}::{call}"),
            Receiver::Made => format!("harness_driver::held(new {scope}())->{call}"),
            Receiver::MadeWithArguments => {
                format!("harness_driver::held(new {scope}({}))->{call}", copies.join(", "))
            }
            Receiver::Constructed => format!("harness_driver::keep(new {scope}({arguments}))"),
            Receiver::Kept => format!("static_cast<{scope} *>(harness_object)->{call}"),
        }
    }

    fn call(&self, declarations: &str, body: String) -> GeneratedCall {
        let undefine: String = WORDS.split(' ').map(|word| format!("#undef {word}\n")).collect();
        GeneratedCall {
            declarations: undefine + declarations,
            body,
            headers: Vec::new(),
            reaches_private: self.function.is_private,
        }
    }
}

fn reply(call: &str) -> String {
    format!("harness_driver::finish(({call}, harness_driver::Reply()));\n")
}

fn driver_type(kind: &Type) -> String {
    let name = match kind {
        Type::Int | Type::Long | Type::Bool | Type::Char => "Integer".to_owned(),
        Type::Double => "Real".to_owned(),
        Type::String => "Text".to_owned(),
        Type::ListNode => "Chain".to_owned(),
        Type::TreeNode => "Tree".to_owned(),
        Type::Nothing => "Reply".to_owned(),
        Type::List(item) => format!("List<{}>", driver_type(item)),
        Type::Optional(item) => format!("Optional<{}>", driver_type(item)),
        Type::Map(key, item) => format!("Map<{}, {}>", driver_type(key), driver_type(item)),
    };
    format!("harness_driver::{name}")
}
