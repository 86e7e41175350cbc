//! Turns a policy into a profile for Seatbelt, the sandbox of macOS.
//!
//! A profile is a program in a dialect of Scheme. Paths never appear in its text, where a quote in
//! a folder's name could add a rule. The text names parameters, and the paths are their values.

use std::ffi::{CString, NulError};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

const BASE: &str = include_str!("base.sb");

pub struct Profile {
    pub text: CString,
    /// Names and values alternate, as `sandbox_init_with_parameters` takes them.
    pub parameters: Vec<CString>,
}

impl Profile {
    /// Seatbelt compares paths after it has resolved links, so each must be canonical.
    pub fn new(
        readable: &[PathBuf],
        writable: &[PathBuf],
        terminal: Option<&Path>,
    ) -> Result<Self, NulError> {
        let grants = (readable.iter().map(|path| ("file-read*", path.as_path())))
            .chain(writable.iter().map(|path| ("file-read* file-write*", path.as_path())))
            .chain(terminal.map(|path| ("file-read* file-write-data file-ioctl", path)));
        let (mut text, mut parameters) = (BASE.to_owned(), Vec::new());
        for (number, (operations, path)) in grants.enumerate() {
            let name = format!("PATH_{number}");
            text += &format!("(allow {operations} (subpath (param \"{name}\")))\n");
            parameters.extend([CString::new(name)?, CString::new(path.as_os_str().as_bytes())?]);
        }
        text += "(deny file-write-setugid)\n";
        Ok(Self { text: CString::new(text)?, parameters })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the text without comments and line breaks.
    fn rules(profile: &Profile) -> String {
        let lines = profile.text.to_str().unwrap().lines().map(str::trim);
        lines.filter(|line| !line.starts_with(';')).collect()
    }

    #[test]
    fn each_path_gets_its_own_rights() {
        let terminal = Some(Path::new("/dev/ttys004"));
        let profile = Profile::new(&["/tools".into()], &["/scratch".into()], terminal).unwrap();
        let parameters = Vec::from_iter(profile.parameters.iter().map(|it| it.to_str().unwrap()));
        assert_eq!(
            parameters,
            ["PATH_0", "/tools", "PATH_1", "/scratch", "PATH_2", "/dev/ttys004"]
        );
        let rules = rules(&profile);
        assert!(rules.contains(r#"(allow file-read* (subpath (param "PATH_0")))"#));
        assert!(rules.contains(r#"(allow file-read* file-write* (subpath (param "PATH_1")))"#));
        assert_eq!(rules.matches("file-write*").count(), 1);
    }

    #[test]
    fn a_path_cannot_change_the_rules() {
        let odd = "/a\")) (allow default) ;\\\n";
        let profile = |path: &str| Profile::new(&[path.into()], &[path.into()], None).unwrap();
        assert_eq!(profile(odd).text, profile("/plain").text);
        assert_eq!(profile(odd).parameters[1].to_str(), Ok(odd));
        assert!(Profile::new(&["/a\0b".into()], &[], None).is_err());
    }

    #[test]
    fn all_is_denied_that_is_not_named() {
        let rules = rules(&Profile::new(&[], &[], None).unwrap());
        assert!(rules.starts_with("(version 1)(deny default)"));
        assert_eq!(rules.matches('(').count(), rules.matches(')').count());
        for opening in ["network", "socket", "allow default", "(allow sysctl-read)", "\"/System\""]
        {
            assert!(!rules.contains(opening), "{opening}");
        }
    }
}
