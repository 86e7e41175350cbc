//! A whole class: from a course system's download to a gradebook.
//!
//! ```text
//! bundle → layout → roster → unpack → choose → batch → store → publish
//! ```
//!
//! `batch` stores one record for each student, and `publish` makes every output from the records
//! alone. So an interrupted run, a re-run and a `merge` of shards all end in the same way.

mod batch;
mod bundle;
mod choose;
mod gradebook;
mod gradescope;
mod layout;
mod names;
mod outputs;
mod overrides;
mod plain;
mod publish;
mod roster;
mod shard;
mod sheet;
mod store;
mod unpack;

pub use batch::Batch;
pub use gradebook::Gradebook;
pub use overrides::Overrides;
pub use publish::{Published, publish};
pub use roster::Roster;
pub use shard::{Shard, Shards};
pub use store::{Manifest, Store};
