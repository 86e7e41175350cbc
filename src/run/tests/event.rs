//! The protocol between the harness and a test framework's adapter.
//!
//! The adapter is a `Resident`. The first request holds a token, 1 or 0 for whether disabled tests
//! run, and the ids of the tests to run; with no ids, the whole file runs. Each of these ends in a
//! zero byte. The adapter then replies with one event at a time, and waits for an empty request
//! before it goes on. So the harness can give each test its own limits, and knows whose output it has.
//!
//! An event is a list of `key=value` fields, each of which ends in a zero byte:
//!
//! | Key | Value |
//! |---|---|
//! | `token` | From the request, so that a submission cannot just write an event of its own |
//! | `event` | See `Kind` |
//! | `id`, `scope`, `name`, `variant` | The test: what the adapter knows it by, its class, its name and its parameters |
//! | `group` | In place of a test: how the ids start of all the tests that the event is about |
//! | `weight`, `visibility`, `error_message`, `column`, `order` | Gradescope's marks on the test |
//! | `score`, `value` | What the test gave itself, and its value for the leaderboard as JSON |
//! | `frames` | A line of `file:line` for each frame, innermost first |
//! | `message`, `subtest`, `printed` | The framework's words, the subtest that failed, and output that it captured |
//! | `left_code`, `left`, `right_code`, `right` | The code and the value of two things that should have been equal |
//! | `report` | An uncaught error, as the language's driver would write it to stderr |
//! | `stopped` | A report for each cell of a notebook that an error has stopped so far |
//! | `interrupted` | Present if loading failed because something read input or exited |

use std::collections::HashMap;

use harness_base::text;
use serde::Deserialize;
use serde::de::IntoDeserializer;

use crate::exercise::{Column, GradescopeMarks, ListedTest, Visibility};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// The fixtures of a group are about to run.
    Enter,
    Start,
    Passed,
    /// An assertion did not hold.
    Failed,
    /// The test raised an error that is not a failed assertion.
    Raised,
    /// The test's own timeout passed.
    TimedOut,
    Skipped,
    /// The framework has run all that it is going to.
    Done,
    /// The framework is not installed.
    Missing,
    /// The tests cannot run here, whatever the submission does. `message` says why.
    Unusable,
}

pub struct Event {
    pub kind: Kind,
    fields: HashMap<String, String>,
}

pub fn request(token: &str, runs_disabled: bool, ids: &[&str]) -> Vec<u8> {
    let head = [token, if runs_disabled { "1" } else { "0" }];
    head.iter().chain(ids).flat_map(|field| field.bytes().chain([0])).collect()
}

impl Event {
    /// Returns `None` if the reply is not an event with the adapter's token.
    pub fn read(reply: &[u8], token: &str) -> Option<Self> {
        let reply = text::from_output(reply);
        let pairs = reply.split('\0').filter_map(|field| field.split_once('='));
        let fields: HashMap<_, _> =
            pairs.map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
        if fields.get("token")? != token {
            return None;
        }
        let name: serde::de::value::StrDeserializer<serde::de::value::Error> =
            fields.get("event")?.as_str().into_deserializer();
        Some(Self { kind: Kind::deserialize(name).ok()?, fields })
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.fields.get(key).map(String::as_str)
    }

    /// Returns the field, or an empty string if it is absent.
    pub fn text(&self, key: &str) -> &str {
        self.get(key).unwrap_or_default()
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.parse().ok().filter(|number: &f64| number.is_finite())
    }

    pub fn listed(&self) -> ListedTest {
        let [id, scope, name, variant] =
            ["id", "scope", "name", "variant"].map(|key| self.text(key).to_owned());
        let column =
            |name: &str| Column { name: name.to_owned(), order: self.text("order").into() };
        let marks = GradescopeMarks {
            weight: self.number("weight"),
            visibility: self.get("visibility").map(Visibility::named),
            error_message: self.get("error_message").map(str::to_owned),
            leaderboard: self.get("column").map(column),
        };
        ListedTest { id, scope, name, variant, marks }
    }
}
