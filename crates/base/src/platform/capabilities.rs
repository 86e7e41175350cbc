//! What the harness can do on each operating system.

/// An operating system. Code asks for it only to choose a name, a flag or a piece of advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Linux,
    MacOs,
    Windows,
}

/// The features that not every system has. A feature may still need a tool that is not installed.
#[derive(Clone, Copy, Debug)]
pub struct Capabilities {
    /// The system can restrict a program's access to files and the network. `Sandbox::protection`
    /// says whether that is in force on this machine.
    pub confinement: bool,
    /// Confinement is used only once it has been shown, on this machine, to block what it should
    /// and to let each toolchain work.
    pub confinement_needs_trial: bool,
    /// One running interpreter or JVM can run several test cases, which saves its start-up time.
    pub hosts: bool,
    /// A program that has exceeded a limit can be made to print a stack trace, which shows the line
    /// that it was running.
    pub stopped_at: bool,
    /// Memory that a C or C++ program never freed can be found.
    pub leak_search: bool,
    /// C and C++ can be built with sanitizers.
    pub sanitizers: bool,
    /// `harness debug` can hand a case to a debugger.
    pub debuggers: bool,
}

pub const SYSTEM: System = if cfg!(windows) {
    System::Windows
} else if cfg!(target_os = "macos") {
    System::MacOs
} else {
    System::Linux
};

pub const CAPABILITIES: Capabilities = match SYSTEM {
    System::Linux => Capabilities {
        confinement: true,
        confinement_needs_trial: false,
        hosts: true,
        stopped_at: true,
        leak_search: true,
        sanitizers: true,
        debuggers: true,
    },
    System::MacOs => Capabilities {
        confinement: true,
        confinement_needs_trial: true,
        hosts: true,
        stopped_at: true,
        leak_search: false,
        sanitizers: true,
        debuggers: true,
    },
    System::Windows => Capabilities {
        confinement: false,
        confinement_needs_trial: false,
        hosts: false,
        stopped_at: false,
        leak_search: false,
        sanitizers: false,
        debuggers: false,
    },
};
