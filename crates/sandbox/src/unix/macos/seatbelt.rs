//! Puts a command under a Seatbelt profile.

use std::ffi::{c_char, c_int, c_void};
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use harness_base::platform::Canonical;
use rustix::process::Pid;

use crate::unix::protocol::Order;
use crate::unix::seatbelt_profile::Profile;
use crate::unix::software::Software;
use crate::{Confinement, Limit, Protection};

/// This is `sandbox_init_with_parameters`, which takes a profile, flags, a list of parameters that
/// ends in null, and a place for an error's text.
type Enter =
    unsafe extern "C" fn(*const c_char, u64, *const *const c_char, *mut *mut c_char) -> c_int;

/// `linux/mod.rs` describes each method.
pub struct Confiner {
    /// This is absent if nothing is to be confined, or if the system lacks the call.
    enter: Option<Enter>,
    software: Software,
}

impl Confiner {
    /// Looks up `sandbox_init_with_parameters` with `dlsym`, since no public header declares it.
    pub fn new(confinement: Confinement) -> Result<Self> {
        let mut enter = None;
        if confinement != Confinement::Portable {
            // SAFETY: the name ends in 0, the function has this type, and null becomes `None`.
            enter = unsafe {
                let found =
                    libc::dlsym(libc::RTLD_DEFAULT, c"sandbox_init_with_parameters".as_ptr());
                std::mem::transmute::<*mut c_void, Option<Enter>>(found)
            };
        }
        Ok(Self { enter, software: Software::new() })
    }

    pub fn protection(&self) -> Protection {
        let confines = self.enter.is_some();
        Protection { files: confines, network: confines, signals: confines, processes: false }
    }

    pub fn confine(
        &self,
        command: &mut std::process::Command,
        order: &Order,
        own_folders: &[PathBuf],
        terminal: Option<&Path>,
    ) -> Result<()> {
        let Some(enter) = self.enter else { return Ok(()) };
        let granted = order.readable.iter().flat_map(|path| self.software.narrow(Path::new(path)));
        let readable = Software::of_system().chain(granted).chain([order.program.clone().into()]);
        let readable: Vec<_> = readable.filter_map(|path| path.canonical().ok()).collect();
        let profile = Profile::new(&readable, own_folders, terminal)?;
        let in_child = move || {
            let parameters = profile.parameters.iter().map(|text| text.as_ptr());
            let parameters: Vec<_> = parameters.chain([std::ptr::null()]).collect();
            let mut error = std::ptr::null_mut();
            // SAFETY: every pointer outlives the call.
            if unsafe { enter(profile.text.as_ptr(), 0, parameters.as_ptr(), &mut error) } != 0 {
                return Err(io::Error::from_raw_os_error(libc::EPERM));
            }
            Ok(())
        };
        // SAFETY: this allocates after the fork, which is safe since a keeper here has one thread.
        unsafe { command.pre_exec(in_child) };
        Ok(())
    }

    pub fn started(&self, _: Pid) {}

    pub fn may_have_forked(&self) -> bool {
        true
    }

    pub fn exceeded(&self) -> Option<Limit> {
        None
    }

    pub fn close(&self) {}
}
