//! Writes the function, class and case tables of a new spec from its `Api`.

use harness_base::value::{Api, Param, Separated, Signature, Type, Value};

pub fn entries(api: &Api) -> String {
    let table = |(index, entry): (usize, &Signature)| {
        let header = match (api.is_class, index) {
            (true, 0) => "[class]",
            (true, _) => "[[class.method]]",
            (false, _) if api.sole().is_some() => "[function]",
            (false, _) => "[[function]]",
        };
        let line = |p: &Param| format!("  {{ name = \"{}\", type = \"{}\" }},\n", p.name, p.kind);
        let params: String = entry.params.iter().map(line).collect();
        let keys = [
            (!params.is_empty()).then(|| format!("params = [\n{params}]\n")),
            (entry.returns != Type::Nothing).then(|| format!("returns = \"{}\"\n", entry.returns)),
            entry.modifies.as_ref().map(|name| format!("modifies = \"{name}\"\n")),
            entry.prints.then(|| "prints = true\n".to_owned()),
            entry.raises.then(|| "raises = true\n".to_owned()),
        ];
        format!(
            "{header}\nname = \"{}\"\n{}\n",
            entry.name,
            keys.into_iter().flatten().collect::<String>()
        )
    };
    let tables: String = api.entries.iter().enumerate().map(table).collect();
    format!("# A parameter can have bounds: min, max, min_len, max_len and alphabet.\n{tables}")
}

pub fn cases(api: &Api) -> String {
    let (answer, input): (_, fn(&Api, u8) -> String) = match api.sole() {
        Some(_) => ("A case without `expect`", |api, number| {
            format!("args = [{}]", arguments(&api.entries[0], number, true))
        }),
        None => ("A call without `-> ANSWER` or `raises`", calls),
    };
    let case =
        |name: &str, number| format!("[[case]]\nname = \"{name}\"\n{}\n", input(api, number));
    let mut cases = format!(
        "# {answer} takes the reference's answer.\n{}# explanation = \"Why the answer is what it is.\"\n",
        case("example", 1)
    );
    if api.entries.iter().any(|entry| !entry.params.is_empty()) {
        cases += &format!("\n{}# points = 2\n# hidden = true\n", case("another", 4));
    }
    cases
}

/// Writes the `calls` of a sample case. Methods that take arguments and return nothing are called
/// twice before the others, so that the object is not empty when it is queried.
fn calls(api: &Api, number: u8) -> String {
    let call = |entry: &Signature, number| {
        format!("{}({})\n", entry.name, arguments(entry, number, false))
    };
    let mut script: String = api.class().iter().map(|class| call(class, number + 1)).collect();
    let is_giving = |entry: &Signature| {
        api.is_class && !entry.params.is_empty() && entry.returns == Type::Nothing
    };
    let (giving, asking): (Vec<_>, Vec<_>) =
        api.functions().map(|(_, entry)| entry).partition(|entry| is_giving(entry));
    script.extend(giving.iter().flat_map(|entry| [call(entry, number), call(entry, number + 1)]));
    script.extend(asking.iter().map(|entry| call(entry, number)));
    format!("calls = '''\n{script}'''")
}

fn arguments(entry: &Signature, number: u8, as_toml: bool) -> String {
    let values: Vec<_> = entry.params.iter().map(|param| sample(&param.kind, number)).collect();
    let json = Separated(&values).to_string();
    // No sample string holds a colon, so this replaces only the colons after a map's keys.
    if as_toml { json.replace("\": ", "\" = ") } else { json }
}

/// Returns a sample value of the type. Different values of `number` give different samples.
fn sample(kind: &Type, number: u8) -> Value {
    match kind {
        Type::Nothing => Value::Null,
        Type::Int | Type::Long => Value::Int(number.into()),
        Type::Double => Value::Double(f64::from(number) + 0.5),
        Type::Bool => Value::Bool(number % 2 == 1),
        Type::Char | Type::String => Value::Text(char::from(b'a' + number - 1).into()),
        Type::Optional(inner) => sample(inner, number),
        Type::Map(key, item) => Value::Map(vec![(sample(key, number), sample(item, number))]),
        Type::List(item) if item.present().is_mutable() => Value::List(vec![sample(item, number)]),
        Type::List(_) | Type::ListNode => {
            Value::List((number..number + 3).map(|n| sample(kind.item(), n)).collect())
        }
        Type::TreeNode => Value::List([1, 0, 2].map(|n| sample(kind.item(), number + n)).into()),
    }
}
