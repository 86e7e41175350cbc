//! A whole class: from a course system's download to a gradebook.
//!
//! ```text
//! bundle → layout → roster → unpack → choose → batch → store → enrolment → register → publish
//! ```
//!
//! `batch` stores one record for each student. `enrolment` joins them with the gradebook and the
//! marks, `register` adds up each score, and `publish` makes every output from that alone. So an
//! interrupted run, a re-run and a `merge` of shards all end in the same way, and a changed mark runs
//! no code. `session` is the work behind `harness mark`, which shows the register and adds marks.

mod addresses;
mod asked_names;
mod batch;
mod bundle;
mod calendar;
mod changes;
mod choose;
mod classroom_roster;
mod code;
mod enrolment;
mod feedback_canvas;
mod feedback_delivery;
mod feedback_zip;
mod gradebook;
mod gradescope;
mod hand_marks;
mod kept_leads;
mod lateness;
mod layout;
mod marks;
mod merge;
mod migrate;
mod names;
mod number;
mod other_files;
mod outputs;
mod overrides;
mod part_judge;
mod past_terms;
mod person;
mod plain;
mod publish;
mod recognise;
mod record;
mod register;
mod roster;
mod session;
mod settings;
mod shard;
mod shares;
mod sheet;
mod similar_pairs;
mod store;
mod stored_part;
mod student;
pub mod time_limits;
mod timestamp;
mod unpack;
mod unpacked_work;
mod unproven;
mod versions;
mod worksheet_times;

pub use asked_names::AskedNames;
pub use batch::Batch;
pub use classroom_roster::ClassroomRoster;
pub use enrolment::Decisions;
pub use layout::DownloadLayout;
pub use marks::Marks;
pub use merge::Shards;
pub use overrides::Overrides;
pub use part_judge::PartJudge;
pub use past_terms::{PastTerms, PastWork};
pub use publish::{Published, publish};
pub use register::note_overrides;
pub use roster::Roster;
pub use session::{HandedInFile, Session, Viewer};
pub use settings::Settings;
pub use shard::Shard;
pub use store::{Manifest, Store, is_in as holds_results};
