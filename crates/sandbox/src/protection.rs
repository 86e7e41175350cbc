//! The layers of protection that isolate a command from the rest of the machine.

use serde::{Deserialize, Serialize};

/// The layers of protection that are in force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Protection {
    /// A command reads and changes only what its policy names.
    pub files: bool,
    pub network: bool,
    /// A command cannot signal or trace a process that it did not start.
    pub signals: bool,
    /// A command's processes and threads are counted as they start, and none outlives it.
    pub processes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Confinement {
    /// Every layer that this machine has.
    Full,
    /// Every layer, and commands also run under user ids of their own. The harness must run as
    /// root.
    OtherUser,
    /// Resource limits are enforced, but no layer of protection is.
    Portable,
}

/// The result of testing one layer of protection with a real program.
#[derive(Clone, Debug)]
pub struct LayerReport {
    /// The name of a field of `Protection`.
    pub name: &'static str,
    pub held: bool,
    pub reason: String,
}

/// The names of the fields of `Protection`.
pub(crate) const LAYERS: [&str; 4] = ["files", "network", "signals", "processes"];

impl Protection {
    /// Returns the names of the layers that are in force.
    pub(crate) fn layers(self) -> Vec<&'static str> {
        let in_force = [self.files, self.network, self.signals, self.processes];
        LAYERS.into_iter().zip(in_force).filter(|(_, is_on)| *is_on).map(|(name, _)| name).collect()
    }

    /// Whether `self` claims to confine both files and the network, and `reports` show that every
    /// layer which it claims passed its test.
    pub(crate) fn is_proved_by(self, reports: &[LayerReport]) -> bool {
        let held = |name| reports.iter().any(|report| report.name == name && report.held);
        self.files && self.network && self.layers().into_iter().all(held)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn protection_is_proved_only_if_every_layer_that_it_claims_has_held() {
        let seatbelt = Protection { files: true, network: true, signals: true, processes: false };
        let all_but = |failed| {
            LAYERS.map(|name| LayerReport { name, held: name != failed, reason: String::new() })
        };
        assert!(seatbelt.is_proved_by(&all_but("processes")));
        for layer in ["files", "network", "signals"] {
            assert!(!seatbelt.is_proved_by(&all_but(layer)), "{layer}");
        }
        assert!(!seatbelt.is_proved_by(&[]));
        assert!(!Protection::default().is_proved_by(&all_but("")));
    }
}
