//! What a command may open, enforced by Landlock.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use anyhow::Result;
use harness_base::platform::Canonical;
use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetStatus, Scope,
};

use crate::unix::protocol::Order;
use crate::unix::software::Software;

/// The Landlock versions that first restrict truncation and signals. On older versions, the seccomp
/// filter does those jobs.
pub const GUARDS_TRUNCATION: i64 = 3;
pub const SCOPES_SIGNALS: i64 = 6;
/// The newest Landlock version whose access rights we use. The `landlock` crate drops any right
/// that the running kernel lacks.
const RIGHTS: ABI = ABI::V6;

/// System files that language runtimes need to read. A final `*` is a wildcard.
const SYSTEM: &[&str] = &[
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc/apache/mime.types",
    "/etc/apache2/mime.types",
    "/etc/crypto-policies",
    "/etc/httpd/conf/mime.types",
    "/etc/httpd/mime.types",
    "/etc/java*",
    "/etc/ld.so.*",
    "/etc/ld-musl*",
    "/etc/localtime",
    "/etc/mime.types",
    "/etc/pki/tls/openssl.cnf",
    "/etc/python*",
    "/etc/ssl/openssl.cnf",
    "/etc/timezone",
    "/gnu/store",
    "/nix/store",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/proc/sys/vm/overcommit_memory",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm/transparent_hugepage",
    "/usr/local/etc/httpd/conf/mime.types",
    "/usr/local/etc/mime.types",
    "/usr/share/crypto-policies",
    "/usr/share/icu",
    "/usr/share/java",
    "/usr/share/javazi-1.8",
    "/usr/share/locale",
    "/usr/share/nodejs",
    "/usr/share/zoneinfo",
];

pub struct Landlock {
    version: i64,
    /// These are opened once, for all of the keeper's commands.
    system: Vec<PathFd>,
    software: Software,
    /// The real paths of the system's software folders.
    software_folders: Vec<PathBuf>,
    /// The paths in policies that have been found to lie in those folders. They need no rule, and
    /// a toolchain names many of them for every command.
    covered: RefCell<HashSet<OsString>>,
}

impl Landlock {
    /// Returns `None` if the kernel lacks Landlock. The kernel is asked directly, since the crate
    /// would quietly enforce nothing.
    pub fn new() -> Option<Self> {
        const ASK_VERSION: libc::c_uint = 1;
        // SAFETY: with this flag the call reads no memory.
        let version = unsafe {
            libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, ASK_VERSION)
        };
        if version < 1 {
            return None;
        }
        let mut software_folders: Vec<_> =
            Software::of_system().filter_map(|folder| folder.canonical().ok()).collect();
        software_folders.sort();
        software_folders.dedup();
        let paths = software_folders.iter().cloned().chain(SYSTEM.iter().copied().flat_map(expand));
        let system = paths.filter_map(|path| PathFd::new(path).ok()).collect();
        let (software, covered) = (Software::new(), RefCell::default());
        Some(Self { version, system, software, software_folders, covered })
    }

    /// Returns what to allow, beyond the system's software, when a policy names `path`.
    fn beyond_system(&self, path: &OsString) -> Vec<PathBuf> {
        if self.covered.borrow().contains(path) {
            return Vec::new();
        }
        let narrowed = self.software.narrow(Path::new(path));
        let is_covered =
            |real: &PathBuf| self.software_folders.iter().any(|it| real.starts_with(it));
        // A link from elsewhere may lead to another place next time.
        let is_lasting = Software::of_system().any(|folder| Path::new(path).starts_with(folder));
        if is_lasting && narrowed.iter().all(is_covered) {
            self.covered.borrow_mut().insert(path.clone());
        }
        narrowed
    }

    pub fn version(&self) -> i64 {
        self.version
    }

    pub fn rules(
        &self,
        order: &Order,
        own_folders: &[PathBuf],
        terminal: Option<&Path>,
    ) -> Result<RulesetCreated> {
        let all = AccessFs::from_all(RIGHTS);
        let mut rules =
            Ruleset::default().handle_access(all)?.scope(Scope::from_all(RIGHTS))?.create()?;
        let granted = order.readable.iter().flat_map(|path| self.beyond_system(path));
        let granted: Vec<_> = (granted.chain([order.program.clone().into()]))
            .filter_map(|path| PathFd::new(path).ok())
            .collect();
        for path in self.system.iter().chain(&granted) {
            allow(&mut rules, path, AccessFs::from_read(RIGHTS))?;
        }
        // The terminal needs a rule of its own, because opening /dev/stdin reopens the terminal
        // device.
        for device in terminal.into_iter().chain([Path::new("/dev/null")]) {
            allow(&mut rules, PathFd::new(device)?, AccessFs::from_file(RIGHTS))?;
        }
        for folder in own_folders {
            allow(
                &mut rules,
                PathFd::new(folder)?,
                all & !(AccessFs::MakeChar | AccessFs::MakeBlock),
            )?;
        }
        Ok(rules)
    }
}

/// Confines the calling process, which may still read its own folder in /proc. That rule is added
/// here, after the fork, because the folder does not exist earlier.
pub fn enforce(mut rules: RulesetCreated) -> io::Result<()> {
    if let Ok(itself) = PathFd::new("/proc/self") {
        let _ = allow(&mut rules, itself, AccessFs::ReadFile | AccessFs::ReadDir);
    }
    match rules.restrict_self() {
        Ok(status) if status.ruleset != RulesetStatus::NotEnforced => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

fn allow(
    rules: &mut RulesetCreated,
    path: impl AsFd,
    rights: BitFlags<AccessFs>,
) -> Result<(), landlock::RulesetError> {
    rules.add_rule(PathBeneath::new(path, rights)).map(drop)
}

fn expand(pattern: &str) -> Vec<PathBuf> {
    let Some((folder, start)) = pattern.strip_suffix('*').and_then(|stem| stem.rsplit_once('/'))
    else {
        return vec![pattern.into()];
    };
    (std::fs::read_dir(folder).into_iter().flatten().flatten())
        .filter(|item| item.file_name().as_encoded_bytes().starts_with(start.as_bytes()))
        .map(|item| item.path())
        .collect()
}
