//! A job object, which holds a command and every process that it starts.

use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::time::Duration;

use harness_base::text::MIB;
use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::{
    CreateJobObjectW, JOB_OBJECT_LIMIT_ACTIVE_PROCESS, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_JOB_MEMORY, JOB_OBJECT_LIMIT_JOB_TIME, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};

use super::handles::{check, from_ticks, own};
use crate::Limits;

/// The job object's limits are set this far above the policy's. The meter enforces the policy, and
/// the job's limits only protect the machine while the harness is suspended or slow.
const SPARE_CPU: Duration = Duration::from_secs(2);
/// The margin for the job's memory limit. It is large because a job counts committed memory, and
/// runtimes commit far more than they touch.
const SPARE_MEMORY: u64 = 4096 * MIB;
const MOST_LISTED: usize = 1024;

pub struct Job(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for the ids.
#[repr(C)]
struct ProcessIds {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_LISTED],
}

impl Job {
    /// Makes a job object. `total_cpu` is `None` for a `Resident`, whose CPU limit applies to each
    /// request and not to its whole life.
    pub fn new(limits: &Limits, total_cpu: Option<Duration>) -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the handle is new.
        let job = Self(unsafe { own(CreateJobObjectW(null(), null())) }?);
        let mut settings = JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
            JobMemoryLimit: limits.memory.saturating_add(SPARE_MEMORY) as usize,
            ..Default::default()
        };
        let basic = &mut settings.BasicLimitInformation;
        basic.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_ACTIVE_PROCESS
            | JOB_OBJECT_LIMIT_JOB_MEMORY;
        basic.ActiveProcessLimit = limits.tasks.saturating_mul(2);
        if let Some(cpu) = total_cpu {
            basic.LimitFlags |= JOB_OBJECT_LIMIT_JOB_TIME;
            let ticks = cpu.saturating_add(SPARE_CPU).as_nanos() / 100;
            basic.PerJobUserTimeLimit = ticks.try_into().unwrap_or(i64::MAX);
        }
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&settings) as u32);
        // SAFETY: the structure is the one for this class, and its true size is given.
        check(unsafe {
            SetInformationJobObject(job.handle(), class, (&raw const settings).cast(), size)
        })?;
        Ok(job)
    }

    pub fn handle(&self) -> HANDLE {
        self.0.as_raw_handle()
    }

    /// Returns the ids of the processes that are alive.
    pub fn process_ids(&self) -> Vec<u32> {
        let mut list = ProcessIds { assigned: 0, listed: 0, ids: [0; MOST_LISTED] };
        // SAFETY: the structure is laid out as this class expects.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };
        list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
    }

    /// Returns the CPU time of every process that has been in the job.
    pub fn cpu(&self) -> Duration {
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: the structure is the one for this class.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut account) };
        from_ticks((account.TotalUserTime + account.TotalKernelTime) as u64)
    }

    /// Starts to end every process.
    pub fn terminate(&self) {
        // SAFETY: the call takes no pointer.
        unsafe { TerminateJobObject(self.handle(), 1) };
    }

    /// Fills `answer`, or leaves it as it is if the system refuses.
    ///
    /// # Safety
    ///
    /// `T` must be the structure of plain numbers that belongs to `class`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) {
        let (answer, size) = (std::ptr::from_mut(answer).cast(), size_of::<T>() as u32);
        // SAFETY: at most `size` bytes are written.
        unsafe { QueryInformationJobObject(self.handle(), class, answer, size, null_mut()) };
    }
}
