//! Random values for property tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Value;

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
