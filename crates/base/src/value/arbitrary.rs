//! Random values for property tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Param, Type, Value};

pub fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(92),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn value() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        any::<i64>().prop_map(Value::Int),
        (-2i64..3).prop_map(Value::Int),
        any::<f64>().prop_map(Value::Double),
        any::<bool>().prop_map(Value::Bool),
        prop::collection::vec(any::<char>(), 0..6)
            .prop_map(|chars| Value::Text(chars.into_iter().collect())),
    ];
    scalar
        .prop_recursive(3, 24, 5, |inner| prop::collection::vec(inner, 0..5).prop_map(Value::List))
}

/// Makes a parameter from TOML keys that are separated by `; `.
pub fn param(toml: &str) -> Param {
    toml::from_str(&format!("name = 'x'\n{}", toml.replace("; ", "\n"))).unwrap()
}

/// Generates any type that a spec can name.
pub fn kind() -> impl Strategy<Value = Type> {
    use Type::{Bool, Char, Double, Int, ListNode, Long, String, TreeNode};
    let key = || prop::sample::select(vec![Int, Long, Char, String]);
    let named = prop_oneof![key(), prop::sample::select(vec![Double, Bool, ListNode, TreeNode])];
    named.prop_recursive(3, 8, 1, move |inner| {
        prop_oneof![
            inner.clone().prop_map(|item| Type::List(item.into())),
            inner.clone().prop_map(|item| format!("optional<{item}>").parse().unwrap_or(item)),
            (key(), inner).prop_map(|(key, item)| Type::Map(key.into(), item.into())),
        ]
    })
}

/// Generates a type, and a value that `Type::admit` has converted to it.
pub fn typed() -> impl Strategy<Value = (Type, Value)> {
    kind()
        .prop_flat_map(|kind| (Just(kind.clone()), of_kind(&kind)))
        .prop_map(|(kind, value)| (kind.clone(), kind.admit(value).unwrap()))
}

fn of_kind(kind: &Type) -> BoxedStrategy<Value> {
    let list = |item: &Type| prop::collection::vec(of_kind(item), 0..5);
    match kind {
        Type::Nothing => Just(Value::Null).boxed(),
        Type::Int => any::<i32>().prop_map(|n| Value::Int(n.into())).boxed(),
        Type::Long => any::<i64>().prop_map(Value::Int).boxed(),
        Type::Double => any::<f64>().prop_map(Value::Double).boxed(),
        Type::Bool => any::<bool>().prop_map(Value::Bool).boxed(),
        Type::Char => (1u8..128).prop_map(|c| Value::Text(char::from(c).into())).boxed(),
        Type::String => prop::collection::vec(any::<char>(), 0..6)
            .prop_map(|chars| Value::Text(chars.into_iter().filter(|&c| c != '\0').collect()))
            .boxed(),
        Type::List(_) | Type::ListNode => list(kind.item()).prop_map(Value::List).boxed(),
        Type::Optional(inner) => prop_oneof![Just(Value::Null), of_kind(inner)].boxed(),
        Type::Map(key, item) => prop::collection::vec((of_kind(key), of_kind(item)), 0..4)
            .prop_map(|mut entries| {
                entries.sort_by(|a, b| a.0.order(&b.0));
                entries.dedup_by(|a, b| a.0 == b.0);
                Value::Map(entries)
            })
            .boxed(),
        Type::TreeNode => list(&Type::Optional(Type::Int.into()))
            .prop_map(|slots| Value::List(super::Tree::of(&slots).slots_from(0)))
            .boxed(),
    }
}
