//! The values that functions take and return, their types, and how they reach a driver.

mod api;
#[cfg(any(test, feature = "test-support"))]
pub mod arbitrary;
mod datum;
#[cfg(any(test, feature = "test-support"))]
pub mod mutation;
mod pairing;
mod param;
mod script;
mod signature;
pub mod tree;
mod types;
pub mod wire;

pub use api::{Api, Call, CallResult, Missing, Raised};
pub use datum::{Separated, Value};
pub use pairing::Pairing;
pub use param::Param;
pub use script::{Claim, Script, ScriptError};
pub use signature::Signature;
pub use tree::Tree;
pub use types::{MAX_DEPTH, Type};
