//! Opens an address in the user's own browser.

use std::io;
use std::process::{Command, Stdio};

use harness_base::platform::{SYSTEM, System};

/// Starts the program that `BROWSER` names, or else the system's opener, unconfined. Never give it
/// an address that a submission had a part in.
pub fn open_in_browser(address: &str) -> io::Result<()> {
    let chosen = std::env::var_os("BROWSER").filter(|program| !program.is_empty());
    let mut command = match (chosen, SYSTEM) {
        (Some(program), _) => Command::new(program),
        (None, System::Windows) => {
            let mut command = Command::new("rundll32");
            command.arg("url.dll,FileProtocolHandler");
            command
        }
        (None, System::MacOs) => Command::new("open"),
        (None, _) => Command::new("xdg-open"),
    };
    command.arg(address).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // In a process group of its own, the browser outlives the Ctrl-C that ends the harness.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut opener = command.spawn()?;
    std::thread::spawn(move || opener.wait());
    Ok(())
}
