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
mod clock;
mod gradebook;
mod gradescope;
mod layout;
mod names;
mod number;
mod outputs;
mod overrides;
mod person;
mod plain;
mod publish;
mod recognise;
mod roster;
mod shard;
mod sheet;
mod store;
mod student;
mod unpack;

pub use batch::Batch;
pub use gradebook::Gradebook;
pub use layout::Layout;
pub use overrides::Overrides;
pub use publish::{Published, note_overrides, publish};
pub use roster::Roster;
pub use shard::{Shard, Shards};
pub use store::{Manifest, Store};
