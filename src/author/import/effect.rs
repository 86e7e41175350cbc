//! Recognises the commands that cannot run during grading, where there is no network and no root.

use super::shell::Command;

pub enum Effect {
    Ordinary,
    /// The command installs something, which the instructor can do once in its place.
    Installs(Installer),
    /// The command cannot work here, for this reason.
    Impossible(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Installer {
    Pip,
    /// It fills `node_modules` in the working folder.
    Npm,
    /// It is the operating system's package manager.
    System,
    /// It prepares an installation, or changes the machine's settings.
    Preparation,
    Other,
}

/// Other package managers, each with the subcommands that download.
const OTHER_INSTALLERS: &[(&str, &[&str])] = &[
    ("bundle", &["install", ""]),
    ("cabal", &["install", "update"]),
    ("cargo", &["install", "fetch"]),
    ("composer", &["install", "update", "require"]),
    ("conda", &["install", "create", "env"]),
    ("dotnet", &["restore", "tool"]),
    ("gem", &["install"]),
    ("go", &["get"]),
    ("nvm", &["install", "use"]),
    ("opam", &["install", "init"]),
    ("pipenv", &["install", "sync"]),
    ("pipx", &["install"]),
    ("playwright", &["install", "install-deps"]),
    ("poetry", &["install"]),
    ("raco", &["pkg"]),
    ("rustup", &["install", "update", "toolchain", "component", "default", "target"]),
    ("uv", &["sync", "pip"]),
];

pub fn of(command: &Command) -> Effect {
    let (program, operands) = tool_and_operands(command);
    let action = operands.first().copied().unwrap_or_default();
    let has_flag = |flags: &[&str]| command.arguments().iter().any(|word| flags.contains(&&**word));
    let installer =
        match (program.trim_end_matches(|c: char| c == '.' || c.is_ascii_digit()), action) {
            ("pip", "install") => Installer::Pip,
            ("npm" | "pnpm" | "yarn", "install" | "i" | "ci" | "add" | "update") | ("yarn", "") => {
                if has_flag(&["-g", "--global"]) {
                    Installer::System
                } else {
                    Installer::Npm
                }
            }
            ("apt" | "apt-get" | "dnf" | "yum" | "apk" | "brew" | "snap", "install" | "add") => {
                Installer::System
            }
            (
                "apt" | "apt-get" | "dnf" | "yum" | "apk" | "brew" | "add-apt-repository"
                | "apt-key",
                _,
            )
            | (
                "locale-gen" | "update-locale" | "update-alternatives" | "ensurepip" | "corepack",
                _,
            )
            | ("pip", "uninstall") => Installer::Preparation,
            ("Rscript" | "R", _) if action.contains("install.packages") => Installer::Other,
            (name, _)
                if OTHER_INSTALLERS
                    .iter()
                    .any(|(own, actions)| *own == name && actions.contains(&action)) =>
            {
                Installer::Other
            }
            (name, _) => {
                return obstacle(name, action).map_or(Effect::Ordinary, Effect::Impossible);
            }
        };
    Effect::Installs(installer)
}

/// Returns the tool that does the work, which is `pip` in `python -m pip` and in `npx pip`.
pub fn tool_and_operands(command: &Command) -> (&str, Vec<&str>) {
    let mut operands = command.operands();
    let runs_module = command.program().starts_with("python")
        && command.arguments().first().is_some_and(|word| word == "-m");
    if (runs_module || command.program() == "npx") && !operands.is_empty() {
        return (operands.remove(0), operands);
    }
    (command.program(), operands)
}

fn obstacle(program: &str, action: &str) -> Option<&'static str> {
    match (program, action) {
        ("curl" | "wget" | "gh" | "ssh" | "scp" | "nc" | "newman", _)
        | ("git", "clone" | "fetch" | "pull" | "push" | "submodule") => Some("uses the network"),
        ("docker" | "docker-compose" | "podman", _) => Some("needs Docker"),
        ("service" | "systemctl", _) => Some("starts a server"),
        ("git", "log" | "rev-list" | "rev-parse" | "branch" | "tag" | "reflog" | "shortlog")
        | ("git", "show" | "status" | "ls-files" | "checkout" | "remote") => {
            Some("needs the repository's history, which is not handed in")
        }
        ("playwright" | "cypress", "test" | "run") => {
            Some("drives a browser, which needs a network connection to the page")
        }
        _ => None,
    }
}
