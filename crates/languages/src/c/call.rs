//! Chooses an entry's function, and writes the few lines that call it.

use harness_base::source::SourceFile;
use harness_base::value::{Api, Signature};

use super::names::{destructor, spelled};
use super::{DIALECT, starter};
use crate::native::GeneratedCall;
use crate::native::convention::{Callee, Plan};
use crate::native::outline::{CType, Function, Outline};

pub(crate) fn calls(outline: &Outline, api: &Api, index: usize) -> Vec<GeneratedCall> {
    let wanted = spelled(api, index);
    let mut functions: Vec<_> = named(outline, &wanted).into_iter().cloned().collect();

    // Macros may have hidden the function from the parser. So also try each likely name, assuming
    // that it has the signature that the starter declares.
    if outline.has_syntax_error {
        let text = format!("{};", starter::declaration(api, index));
        let usual = Outline::of(&DIALECT, [&SourceFile { name: String::new(), text }]).functions;
        let names = outline.apparent_functions.iter().filter(|word| wanted.rank(word).is_some());
        let renamed =
            |name: &String| Some(Function { name: name.clone(), ..usual.first()?.clone() });
        functions.extend(names.filter_map(renamed));
    }

    let call = |function| match (api.is_class, index) {
        (true, 0) => construct(outline, api, function),
        _ => invoke(outline, api, index, function),
    };
    functions.iter().filter_map(call).collect()
}

/// Lists the functions that have the wanted name, best first.
fn named<'a>(outline: &'a Outline, wanted: &Signature) -> Vec<&'a Function> {
    let fits = |found: &&Function| wanted.rank(&found.name).is_some() && outline.is_defined(found);
    let mut functions: Vec<_> = outline.functions.iter().filter(fits).collect();
    functions.sort_by_key(|function| (wanted.rank(&function.name), function.definition.is_none()));
    functions.dedup_by_key(|function| &function.name);
    functions
}

fn invoke(
    outline: &Outline,
    api: &Api,
    index: usize,
    function: &Function,
) -> Option<GeneratedCall> {
    let (object, params) = function.params.split_at_checked(usize::from(api.is_class))?;
    let signature = &api.entries[index];
    let plan =
        Plan::new(&Callee { index, signature, params, returns: &function.returns, outline })?;
    let objects = object.iter().map(|param| object_for(outline, param));
    let arguments: Vec<_> = objects.chain(plan.arguments.iter().cloned()).collect();
    let reply = plan.reply(&format!("({})({})", function.name, arguments.join(", ")));
    let body = format!("{}harness_begin();\n{reply}{}", plan.setup, plan.watch);
    Some(GeneratedCall { declarations: plan.declarations, body, ..GeneratedCall::default() })
}

fn construct(outline: &Outline, api: &Api, function: &Function) -> Option<GeneratedCall> {
    let (signature, params) = (api.class()?, &function.params);
    let plan =
        Plan::new(&Callee { index: 0, signature, params, returns: &CType::void(), outline })?;
    let call = format!("({})({})", function.name, plan.arguments.join(", "));
    let keep = match outline.resolve(&function.returns) {
        CType { pointers: 0, base, .. } => format!(
            "harness_object = harness_allocate(sizeof({base}));\n*({base} *)harness_object = {call}"
        ),
        _ => format!("harness_object = (void *){call}"),
    };
    let mut body = format!("{}harness_begin();\n{}", plan.setup, plan.reply(&keep));
    let mut declarations = plan.declarations;

    let is_method = |name| (1..api.entries.len()).any(|n| spelled(api, n).rank(name).is_some());
    if let Some(free) = named(outline, &destructor(signature)).first()
        && let [object] = free.params.as_slice()
        && outline.resolve(object).pointers == outline.resolve(&function.returns).pointers
        && !is_method(&free.name)
    {
        let (name, object) = (&free.name, object_for(outline, object));
        declarations +=
            &format!("static void harness_free_object(void) {{ ({name})({object}); }}\n");
        body += "harness_release = harness_free_object;\n";
    }
    Some(GeneratedCall { declarations, body, ..GeneratedCall::default() })
}

fn object_for(outline: &Outline, param: &CType) -> String {
    match outline.resolve(param) {
        CType { pointers: 0, base, .. } => format!("*({base} *)harness_object"),
        _ => "harness_object".to_owned(),
    }
}
