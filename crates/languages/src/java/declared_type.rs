//! Tells whether a type that the student declared can stand for one of the exercise's.

use harness_base::value::Type;
use serde::Deserialize;

const WHOLE_NUMBERS: [&str; 7] =
    ["int", "Integer", "long", "short", "byte", "BigInteger", "AtomicInteger"];
const FRACTIONS: [&str; 4] = ["double", "float", "BigDecimal", "Number"];
const PRIMITIVES: [&str; 9] =
    ["boolean", "byte", "char", "short", "int", "long", "float", "double", "void"];
/// The `distance` of `Object` from any type. It is large so that a more specific type is always
/// preferred.
const OBJECT_DISTANCE: usize = 64;

/// A type as a list of words in prefix order. `[` stands for any array or collection, `{` for any
/// map and `?` for any `Optional`. Any other word is a class. So `Map<String, int[]>` is
/// `{ java.lang.String [ int`.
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

/// Consumes one type from the front of `words`, and returns its distance from `wanted`.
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
    // A generic method's `T extends Comparable<T>` is erased to `Comparable`, so accept that too.
    let mut spellings = spellings.into_iter().chain(["Comparable"]);
    spellings.position(|spelling| spelling.eq_ignore_ascii_case(class))
}
