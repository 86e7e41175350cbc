//! One request to a resident: what it may use, and what came of it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Measurements;

/// What a resident may use to answer one request.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Allowance {
    pub cpu: Duration,
    /// If present, this replaces the policy's wall limit.
    pub wall: Option<Duration>,
    /// The process must leave no file and no other process behind.
    pub must_be_tidy: bool,
}

/// What came of one request. The times and the output are that request's alone.
#[derive(Serialize, Deserialize)]
pub struct Step {
    pub measured: Measurements,
    /// If the process has not replied, it is gone, and `measured.ending` says why.
    pub has_replied: bool,
}
