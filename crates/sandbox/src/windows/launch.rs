//! Starts a process inside a job.
//!
//! `std::process::Command` is not used. It can put a process in a job only after it has started,
//! and it would let a command inherit the pipes of another that starts at the same moment.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};
use std::time::Duration;

use anyhow::Result;
use windows_sys::Win32::Foundation::{HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Threading::{
    CREATE_NO_WINDOW, CREATE_UNICODE_ENVIRONMENT, CreateProcessW, DeleteProcThreadAttributeList,
    EXTENDED_STARTUPINFO_PRESENT, GetExitCodeProcess, InitializeProcThreadAttributeList,
    LPPROC_THREAD_ATTRIBUTE_LIST, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
    PROC_THREAD_ATTRIBUTE_JOB_LIST, PROCESS_INFORMATION, STARTF_USESTDHANDLES, STARTUPINFOEXW,
    UpdateProcThreadAttribute,
};

use super::environment::{Environment, command_interpreter};
use super::handles::{check, own, wait_for_any, wide};
use super::job::Job;
use super::{command_line, exit_code};
use crate::{Command, Ending};

/// The first process of a command.
pub struct Child(OwnedHandle);

impl Child {
    /// `streams` are its stdin, stdout and stderr.
    pub fn start(
        command: &Command,
        directory: &Path,
        environment: &Environment,
        streams: [&File; 3],
        job: &Job,
    ) -> Result<Self> {
        let mut program = locate(&command.program, environment, directory);
        let line = if command_line::is_batch_file(&program) {
            let script = std::mem::replace(&mut program, command_interpreter());
            command_line::for_batch_file(&script, &command.args)?
        } else {
            let name = command.name.as_deref().unwrap_or(program.as_os_str());
            command_line::for_program(name, &command.args)
        };
        let (program, mut line, directory) = (wide(program)?, wide(line)?, wide(directory)?);
        let variables = environment.block()?;

        // Another process could inherit these copies too, so they are closed when this function
        // returns.
        let [stdin, stdout, stderr] = streams.map(inheritable_copy);
        let copies = [stdin?, stdout?, stderr?];
        let inherited = copies.each_ref().map(AsRawHandle::as_raw_handle);
        let jobs = [job.handle()];
        let mut attributes = Attributes::new(&[
            (PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &inherited),
            (PROC_THREAD_ATTRIBUTE_JOB_LIST, &jobs),
        ])?;
        let mut startup =
            STARTUPINFOEXW { lpAttributeList: attributes.pointer(), ..Default::default() };
        let info = &mut startup.StartupInfo;
        info.cb = size_of::<STARTUPINFOEXW>() as u32;
        info.dwFlags = STARTF_USESTDHANDLES;
        [info.hStdInput, info.hStdOutput, info.hStdError] = inherited;

        // The command gets a hidden console. If it shared the student's console, it could read keys
        // and clear the screen. If it had no console, each process that it starts would open a
        // window.
        let flags = CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
        let mut started = PROCESS_INFORMATION::default();
        // SAFETY: every pointer outlives the call, and the two handles that it returns are new.
        unsafe {
            check(CreateProcessW(
                program.as_ptr(),
                line.as_mut_ptr(),
                null(),
                null(),
                true.into(),
                flags,
                variables.as_ptr().cast(),
                directory.as_ptr(),
                (&raw const startup).cast(),
                &mut started,
            ))?;
            drop(own(started.hThread));
            Ok(Self(own(started.hProcess)?))
        }
    }

    /// Returns how the process ended, if it has.
    pub fn ending(&self) -> io::Result<Option<Ending>> {
        if !wait_for_any(&[self.as_handle()], Duration::ZERO) {
            return Ok(None);
        }
        let mut code = 0;
        // SAFETY: the pointer outlives the call.
        check(unsafe { GetExitCodeProcess(self.0.as_raw_handle(), &mut code) })?;
        Ok(Some(exit_code::ending_of(code)))
    }
}

impl AsHandle for Child {
    fn as_handle(&self) -> BorrowedHandle<'_> {
        self.0.as_handle()
    }
}

/// Finds a program that is named without its folder or its extension.
fn locate(program: &Path, environment: &Environment, directory: &Path) -> PathBuf {
    if program.is_absolute() && program.is_file() {
        return program.to_owned();
    }
    which::which_in(program, environment.search_path(), directory)
        .unwrap_or_else(|_| directory.join(program))
}

fn inheritable_copy(file: &File) -> io::Result<File> {
    let copy = file.try_clone()?;
    // SAFETY: the call takes no pointer.
    check(unsafe {
        SetHandleInformation(copy.as_raw_handle(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT)
    })?;
    Ok(copy)
}

/// A list of attributes for `CreateProcessW`, each of which is a list of handles.
struct Attributes<'a> {
    storage: Vec<usize>,
    values: std::marker::PhantomData<&'a [HANDLE]>,
}

impl<'a> Attributes<'a> {
    fn new(attributes: &[(u32, &'a [HANDLE])]) -> io::Result<Self> {
        let (count, mut size) = (attributes.len() as u32, 0);
        // SAFETY: the first call only gives the size, which the storage then has. The list keeps
        // pointers to the values, and they are borrowed for as long as it lives.
        unsafe {
            InitializeProcThreadAttributeList(null_mut(), count, 0, &mut size);
            let mut storage = vec![0; size.div_ceil(size_of::<usize>())];
            let list = storage.as_mut_ptr() as LPPROC_THREAD_ATTRIBUTE_LIST;
            check(InitializeProcThreadAttributeList(list, count, 0, &mut size))?;
            let initialised = Self { storage, values: std::marker::PhantomData };
            for &(name, handles) in attributes {
                let (name, value) = (name as usize, handles.as_ptr().cast());
                let size = size_of_val(handles);
                check(UpdateProcThreadAttribute(list, 0, name, value, size, null_mut(), null()))?;
            }
            Ok(initialised)
        }
    }

    fn pointer(&mut self) -> LPPROC_THREAD_ATTRIBUTE_LIST {
        self.storage.as_mut_ptr().cast()
    }
}

impl Drop for Attributes<'_> {
    fn drop(&mut self) {
        // SAFETY: the list was initialised, and is not used again.
        unsafe { DeleteProcThreadAttributeList(self.pointer()) };
    }
}
