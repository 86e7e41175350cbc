//! Generates the code that calls the student's functions and passes their results to the driver.
//! Each entry's code is one line, which starts with a comment that lists entry indices. If rustc
//! rejects the line, those entries are dropped.

use harness_base::value::Signature;

use super::entries::{Entries, Module, shares_nodes};
use super::outline::{Function, Owner, Struct};
use super::types::TYPES;
use crate::nodes::{Layout, Shape};

const LABEL: &str = "/* entries ";
const DEFAULT: &str = "::std::default::Default::default()";
const REQUEST: &str = "harness_calls.request";
const REPLY: &str = "&mut harness_calls.reply";

fn labelled(entries: impl IntoIterator<Item = usize>, code: &str) -> String {
    let entries: String = entries.into_iter().map(|index| format!("{index} ")).collect();
    format!("{LABEL}{entries}*/ {}\n", code.replace('\n', " "))
}

/// Lists the entries that a line of generated code belongs to.
pub(crate) fn entries_of(line: &str) -> impl Iterator<Item = usize> {
    let label = line.strip_prefix(LABEL).unwrap_or_default();
    label.split(' ').map_while(|index| index.parse().ok())
}

/// Writes the program's `main`, for the root of the crate. `deliberate` lists the lines that may
/// panic on purpose.
pub(crate) fn main(entries: &Entries, deliberate: &[(&str, usize)]) -> String {
    let table = (0..entries.api.entries.len()).map(|index| {
        let serve = match entries.calling_module(index).and_then(|home| served(entries, home).next()) {
            Some(first) => format!("Some(<HarnessEntry as ::harness_driver::Serve<{first}>>::serve)"),
            None => "None".to_owned(),
        };
        let refusal = entries.refusal(index);
        format!("::harness_driver::Entry {{ serve: ::std::option::Option::{serve}, refusal: {refusal:?} }},\n")
    });
    format!(
        "extern crate harness_driver;
        struct HarnessEntry;
        fn main() {{ ::harness_driver::run(&[{}], &{deliberate:?}) }}\n",
        table.collect::<String>()
    )
}

fn served(entries: &Entries, module: Module) -> impl Iterator<Item = usize> {
    (0..entries.api.entries.len())
        .filter(move |&index| entries.calling_module(index) == Some(module))
}

/// Generates the calls to one module's entries. The code is placed inside that module, as a trait
/// impl, because `main` can reach a trait impl even if the module is private.
pub(crate) fn calls(entries: &Entries, module: Module) -> String {
    let Some(first) = served(entries, module).next() else { return String::new() };
    let arms = served(entries, module).map(|index| {
        let call = match entries.function(index) {
            _ if entries.api.is_class && index == 0 => construction(entries),
            Some((_, function)) => call(entries, function, &entries.api.entries[index]),
            None => String::new(),
        };
        let call = match entries.api.entries[index].raises {
            true => format!("harness_calls.guard(&mut |harness_calls| {{ {call} }})"),
            false => call,
        };
        labelled([index], &format!("{index} => {{ {call} }}"))
    });
    let object = entries.class.map(|_| "let mut harness_object = ::std::option::Option::None;");
    format!(
        "impl ::harness_driver::Serve<{first}> for crate::HarnessEntry {{
            fn serve(harness_calls: &mut ::harness_driver::Calls) {{
                use ::harness_driver::{{SendItems as _, SendName as _, SendResult as _, SendValue as _}};\n\
                {}loop {{ unsafe {{ match harness_calls.entry {{\n{}_ => return, }} }} harness_calls.finish(); }}
            }}
        }}\n",
        labelled([first], object.unwrap_or_default()),
        arms.collect::<String>()
    )
}

/// Writes the statements that call a function or a method and send the reply.
fn call(entries: &Entries, function: &Function, signature: &Signature) -> String {
    let name = function.name;
    let path = match function.owner {
        Some(Owner { kind, implements: Some(of) }) => format!("<{kind} as {of}>::{name}"),
        Some(Owner { kind, implements: None }) => format!("{kind}::{name}"),
        None => name.to_owned(),
    };
    let (setup, callee, receiver) = match function.receiver.zip(function.owner) {
        Some(_) if entries.api.is_class => {
            let setup = format!(
                "let harness_self = match &mut harness_object {{ \
                 ::std::option::Option::Some(object) => &mut **object, _ => {REQUEST}.refuse() }};"
            );
            (setup, format!("harness_self.{name}"), String::new())
        }
        Some((borrow, owner)) => {
            let instance = instance(entries, owner, function, signature);
            (format!("let mut harness_self = {instance};"), path, format!("{borrow}harness_self, "))
        }
        None => (String::new(), path, String::new()),
    };
    // If a function returns a value, we assume that it did not work in place.
    let watched =
        if function.result.is_empty() { signature.watched() } else { signature.modified() };
    let reader = watched.and_then(|index| {
        let parameter = &function.parameters[index];
        let shares = || shares_nodes(parameter.kind, &signature.params[index].kind);
        let verb = if parameter.is_mutable() { Some("lend") } else { shares().then_some("share") };
        Some((index, verb?))
    });
    let (place, argument) = match (reader, watched) {
        (Some(_), _) => (
            "let mut harness_place = ::std::option::Option::None;",
            send("&*harness_place.unwrap()", "harness_calls.watched()"),
        ),
        (None, Some(_)) => ("", "harness_calls.watched_unchanged();".to_owned()),
        (None, None) => ("", String::new()),
    };
    let (reads, args) = arguments(function, signature, REQUEST, reader);
    let result = send(&format!("{callee}({receiver}{args})"), REPLY);
    format!("{setup} {place} {reads} harness_calls.begin(); {result} {argument}")
}

fn send(value: &str, reply: &str) -> String {
    format!("(&mut &mut &mut &mut ::harness_driver::Returned::new({value})).harness_send({reply});")
}

/// Generates the statements that read the arguments, and the list of variables to pass. rustc
/// infers each type from the parameter, unless the parameter is generic. `watched` is the index of
/// the argument to send back after the call, and the `Request` method that reads it in place of
/// `take`.
fn arguments(
    function: &Function,
    signature: &Signature,
    request: &str,
    watched: Option<(usize, &str)>,
) -> (String, String) {
    let (mut reads, mut names) = (String::new(), String::new());
    for (index, (parameter, param)) in function.parameters.iter().zip(&signature.params).enumerate()
    {
        let kind = match parameter.generic {
            false => "_".to_owned(),
            true if parameter.kind.starts_with('&') => format!("&mut {}", TYPES.write(&param.kind)),
            true => TYPES.write(&param.kind),
        };
        let kind = in_full(&kind);
        let read = match watched.filter(|(watched, _)| *watched == index) {
            Some((_, verb)) => format!("{verb}(&mut harness_place)"),
            None => "take()".to_owned(),
        };
        reads += &format!("let harness_{index}: {kind} = {request}.{read};");
        names += &format!("harness_{index}, ");
    }
    (reads, names)
}

/// Rewrites a starter's types so that they need no import.
pub(crate) fn in_full(code: &str) -> String {
    (code.replace("HashMap<", "::std::collections::HashMap<"))
        .replace("Rc<RefCell<", "::std::rc::Rc<::std::cell::RefCell<")
}

/// Writes the statements that make the class's object.
fn construction(entries: &Entries) -> String {
    let kind = entries.class.map_or("", |(_, kind)| kind);
    let keep = "{ harness_object = ::std::option::Option::Some(::std::mem::ManuallyDrop::new(object)); \
                harness_calls.reply.nothing() }";
    let Some(constructor) = entries.constructor() else {
        return format!(
            "harness_calls.begin(); let object = {}; {keep}",
            by_default(entries, kind)
        );
    };
    let (reads, args) = arguments(constructor, &entries.api.entries[0], REQUEST, None);
    let outer = constructor.result.split('<').next().unwrap_or_default();
    let arms = if outer.ends_with("Result") {
        let error = send("::std::result::Result::<(), _>::Err(error)", REPLY);
        format!("Ok(object) => {keep} Err(error) => {{ {error} }}")
    } else if outer.ends_with("Option") {
        format!("Some(object) => {keep} None => harness_calls.reply.other(\"None\")")
    } else {
        format!("object => {keep}")
    };
    format!(
        "{reads} harness_calls.begin(); match {kind}::{}({args}) {{ {arms} }}",
        constructor.name
    )
}

/// Generates the receiver to use where the exercise asks for a plain function but the student wrote
/// a method. In order of preference, it comes from `new()` or `default()`, from a `new` with the
/// method's parameters, or from a struct literal with default fields.
fn instance(entries: &Entries, owner: Owner, method: &Function, signature: &Signature) -> String {
    let takes_the_same = |function: &Function| {
        function.parameters.iter().map(|p| p.kind).eq(method.parameters.iter().map(|p| p.kind))
    };
    let makes_one = |function: &&Function| {
        ["new", "default"].contains(&function.name)
            && (function.parameters.is_empty() || takes_the_same(function))
            && function.owner.is_some_and(|other| other.type_name() == owner.type_name())
    };
    let functions = entries.functions().map(|(_, function)| function);
    let Some(maker) =
        functions.filter(makes_one).min_by_key(|f| (f.parameters.len(), f.name != "new"))
    else {
        return by_default(entries, owner.kind);
    };
    let (reads, args) = arguments(maker, signature, "harness_copy", None);
    let copy = if reads.is_empty() {
        String::new()
    } else {
        format!("let mut harness_copy = {REQUEST}.clone();")
    };
    format!("{{ {copy} {reads} {}::{}({args}) }}", owner.kind, maker.name)
}

fn by_default(entries: &Entries, kind: &str) -> String {
    match entries.structs().find(|found| Some(found.name) == kind.rsplit("::").next()) {
        Some(found) => {
            let fields = found.fields.iter().map(|field| format!("{field}: {DEFAULT},"));
            format!("{kind} {{ {} }}", fields.collect::<String>())
        }
        None => format!("<{kind} as ::std::default::Default>::default()"),
    }
}

/// Implements the traits with which the driver makes and walks a node type, if an entry needs that
/// and the type has the usual links.
pub(crate) fn node_traits(entries: &Entries, node: &Shape, found: &Struct) -> String {
    let users: Vec<_> = (0..entries.api.entries.len())
        .filter(|&index| entries.calling_module(index).is_some())
        .filter(|&index| node.is_used_by(&entries.api.entries[index]))
        .collect();
    let layout = node.layout(found.fields.iter().map(String::as_str));
    let (Some(Layout { number: value, links }), false) = (layout, users.is_empty()) else {
        return String::new();
    };
    let is_other = |field: &&String| *field != value && !links.contains(&field.as_str());
    let others = found.fields.iter().filter(is_other);
    let link = "::harness_driver::Link::<Self>";
    let made = (links.iter().zip(["first", "second"]))
        .map(|(field, given)| format!("{field}: {link}::to({given}),"))
        .chain(others.map(|field| format!("{field}: {DEFAULT},")));
    let addresses = [0, 1].map(|index| match links.get(index) {
        Some(field) => format!("{link}::address(&self.{field})"),
        None => "::std::ptr::null()".to_owned(),
    });
    let kind = format!("{}{}", found.name, if found.generic { "<i32>" } else { "" });
    let code = format!(
        "impl ::harness_driver::Node for {kind} {{
            const LINKS: usize = {};
            fn harness_make(value: i64, first: Option<Self>, second: Option<Self>) -> Self {{
                Self {{ {value}: value as _, {} }}
            }}
            fn harness_parts(&self) -> (i64, [*const (); 2]) {{ (self.{value} as i64, [{}]) }}
        }}
        impl ::harness_driver::Argument for {kind} {{
            fn read(request: &mut ::harness_driver::Request) -> Self {{ request.nodes() }}
        }}
        impl ::harness_driver::Value for {kind} {{
            fn send(&self, reply: &mut ::harness_driver::Reply) {{ reply.nodes(self) }}
        }}",
        links.len(),
        made.collect::<String>(),
        addresses.join(", ")
    );
    labelled(users, &code)
}
