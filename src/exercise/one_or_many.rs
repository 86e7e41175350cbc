//! Reads a key that takes either one item or a list of items. Serde's untagged enums could do this
//! too, but they lose the position and the wording of an error inside an item.

use std::fmt;
use std::marker::PhantomData;

use schemars::JsonSchema;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;

#[derive(JsonSchema)]
#[schemars(untagged, inline, bound = "One: JsonSchema, Item: JsonSchema")]
pub enum OneOrMany<One, Item = One> {
    /// A single table or string.
    One(One),
    Many(#[schemars(with = "Vec<Item>")] Vec<Spanned<Item>>),
}

/// Returns the items as a list, each with its position in the spec.
pub fn each<T: Clone>(given: &Spanned<OneOrMany<T>>) -> Vec<Spanned<T>> {
    match given.get_ref() {
        OneOrMany::One(one) => vec![Spanned::new(given.span(), one.clone())],
        OneOrMany::Many(many) => many.clone(),
    }
}

impl<'de, One: Deserialize<'de>, Item: Deserialize<'de>> Deserialize<'de> for OneOrMany<One, Item> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Either(PhantomData))
    }
}

struct Either<One, Item>(PhantomData<(One, Item)>);

impl<'de, One: Deserialize<'de>, Item: Deserialize<'de>> Visitor<'de> for Either<One, Item> {
    type Value = OneOrMany<One, Item>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a table, a name or a list")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        One::deserialize(text.into_deserializer()).map(OneOrMany::One)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
        One::deserialize(MapAccessDeserializer::new(table)).map(OneOrMany::One)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(OneOrMany::Many)
    }
}
