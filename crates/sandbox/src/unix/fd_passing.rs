//! Passes a command's stdin and stdout to a keeper, over a socket that carries nothing else.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};

use rustix::io::{FdFlags, fcntl_setfd};

/// A control message, laid out as `CMSG_DATA` expects on Linux and macOS.
#[repr(C)]
struct ControlMessage {
    header: libc::cmsghdr,
    ends: [RawFd; 2],
}

pub fn send(socket: impl AsFd, ends: [BorrowedFd; 2]) -> io::Result<()> {
    let socket = socket.as_fd().as_raw_fd();
    // SAFETY: the message is valid for the length of the call.
    transfer(ends.map(|end| end.as_raw_fd()), |message| unsafe {
        libc::sendmsg(socket, message, 0)
    })?;
    Ok(())
}

pub fn receive(socket: impl AsFd) -> io::Result<[OwnedFd; 2]> {
    let socket = socket.as_fd().as_raw_fd();
    // SAFETY: the message is valid for the length of the call.
    let ends = transfer([-1; 2], |message| unsafe { libc::recvmsg(socket, message, 0) })?;
    if ends.contains(&-1) {
        return Err(io::Error::other("no pipes arrived"));
    }
    // SAFETY: the kernel has just opened them for us.
    let ends = ends.map(|end| unsafe { OwnedFd::from_raw_fd(end) });
    ends.iter().try_for_each(|end| fcntl_setfd(end, FdFlags::CLOEXEC))?;
    Ok(ends)
}

/// Builds a socket message of one byte and the descriptors `ends`, and passes it to `call`, which
/// is `sendmsg` or `recvmsg`. Returns the descriptors that the message then holds.
fn transfer(ends: [RawFd; 2], call: impl Fn(&mut libc::msghdr) -> isize) -> io::Result<[RawFd; 2]> {
    // SAFETY: both are plain numbers and pointers, whose private padding must be zero.
    let (header, mut message): (libc::cmsghdr, libc::msghdr) = unsafe { std::mem::zeroed() };
    let mut control = ControlMessage { header, ends };
    control.header.cmsg_len = size_of::<ControlMessage>() as _;
    (control.header.cmsg_level, control.header.cmsg_type) = (libc::SOL_SOCKET, libc::SCM_RIGHTS);
    let mut byte = 0_u8;
    let mut data = libc::iovec { iov_base: (&raw mut byte).cast(), iov_len: 1 };
    (message.msg_iov, message.msg_iovlen) = (&raw mut data, 1);
    message.msg_control = (&raw mut control).cast();
    message.msg_controllen = size_of::<ControlMessage>() as _;
    while call(&mut message) < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(control.ends)
}
