//! Tells whether a type that the student declared can stand for one of the exercise's.

use harness_base::value::Type;
use serde::Deserialize;

const WHOLE_NUMBERS: [&str; 7] =
    ["int", "Integer", "long", "short", "byte", "BigInteger", "AtomicInteger"];
const FRACTIONS: [&str; 4] = ["double", "float", "BigDecimal", "Number"];
const PRIMITIVES: [&str; 9] =
    ["boolean", "byte", "char", "short", "int", "long", "float", "double", "void"];
/// `Object` is at this distance from every type, which is further than any more specific type is.
const OBJECT_DISTANCE: usize = 64;

/// A type in prefix order, however its parts are spelt: `[` is any sequence, `{` any map, `?` any
/// `Optional`, and any other word a class. `Map<String, int[]>` is `{ java.lang.String [ int`.
#[derive(Deserialize)]
pub(crate) struct DeclaredType(Vec<String>);

impl DeclaredType {
    pub(crate) fn is_void(&self) -> bool {
        self.0 == ["void"]
    }

    /// Measures how far this type is from the usual spelling of `wanted`. Returns `None` if it
    /// cannot hold such a value.
    pub(crate) fn distance(&self, wanted: &Type) -> Option<usize> {
        distance(&mut self.0.as_slice(), wanted)
    }
}

/// Removes one type's words from the front of `words`, and measures that type.
fn distance(words: &mut &[String], wanted: &Type) -> Option<usize> {
    if let Type::Optional(content) = wanted {
        match words.first()?.as_str() {
            "?" => *words = &words[1..],
            word if PRIMITIVES.contains(&word) => return None,
            _ => {}
        }
        return distance(words, content);
    }
    let word = words.split_off_first()?.as_str();
    let class = word.rsplit(['.', '$']).next().unwrap_or_default();
    let is_node = matches!(wanted, Type::ListNode | Type::TreeNode);
    let spellings = match wanted {
        _ if word == "?" => return Some(1 + distance(words, wanted)?),
        _ if word == "java.lang.Object" && !is_node => return Some(OBJECT_DISTANCE),
        Type::List(item) if word == "[" => return distance(words, item),
        Type::Map(key, item) if word == "{" => {
            return Some(distance(words, key)? + distance(words, item)?);
        }
        Type::String if word == "[" => return (words.split_off_first()? == "char").then_some(1),
        Type::List(_) | Type::Map(..) | Type::Optional(_) => return None,
        // The driver knows a node by its fields, whatever its class is called.
        Type::ListNode | Type::TreeNode => {
            let is_own = !word.starts_with("java.") && !PRIMITIVES.contains(&word);
            return match class {
                "ListNode" | "TreeNode" => (class == wanted.to_string()).then_some(0),
                "[" | "{" => None,
                _ => is_own.then_some(1),
            };
        }
        Type::Nothing => return (word == "void").then_some(0),
        Type::Int => [WHOLE_NUMBERS.as_slice(), &FRACTIONS].concat(),
        Type::Long => [["long"].as_slice(), &WHOLE_NUMBERS, &FRACTIONS].concat(),
        Type::Double => FRACTIONS.to_vec(),
        Type::Bool => vec!["boolean"],
        Type::Char => vec!["char", "Character", "String"],
        Type::String => vec!["String", "CharSequence", "StringBuilder", "StringBuffer"],
    };
    // `Comparable` is what remains of a generic method's `T extends Comparable<T>`.
    let mut spellings = spellings.into_iter().chain(["Comparable"]);
    spellings.position(|spelling| spelling.eq_ignore_ascii_case(class))
}
