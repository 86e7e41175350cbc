//! Collects what the grading machine must have, and writes the checks that it does. An imported
//! exercise may have no reference, so these checks are what keeps a missing library from being a
//! student's 0.

use std::collections::{BTreeMap, BTreeSet};

use harness_base::path::SlashPath;
use harness_languages::Language;

use super::draft::{Draft, Project};
use super::effect::{self, Installer};
use super::files::{File, Files};
use super::shell::{Command, quoted};

/// The packages that only serve to install others.
const PACKAGING_TOOLS: &[&str] = &["pip", "setuptools", "wheel"];
/// The options of `pip install` that take a value which is not a package.
const PIP_OPTIONS_WITH_VALUES: &[&str] =
    &["-i", "--index-url", "--extra-index-url", "-f", "--find-links", "-c", "-t", "--target"];
/// Each build tool, a file of its own, and the words in that file which show that it downloads.
const DOWNLOADERS: &[(&str, &str, &[&str])] = &[
    ("cargo", "Cargo.lock", &["source = "]),
    ("cmake", "CMakeLists.txt", &["FetchContent", "ExternalProject", "CPMAddPackage"]),
    ("dotnet", "*.csproj", &["PackageReference"]),
    ("go", "go.mod", &["require"]),
    (
        "make",
        "[Mm]akefile",
        &["pip install", "pip3 install", "npm install", "npm ci", "apt-get ", "curl ", "wget "],
    ),
    ("sbt", "build.sbt", &[""]),
];
/// The words in a source file which show that it uses the network, or drives a browser over it.
const NETWORK_SIGNS: &[&str] = &[
    "<sys/socket.h>",
    "import socket",
    "from socket import",
    "ServerSocket",
    "java.net.http",
    "HttpURLConnection",
    "TcpListener",
    "net/http",
    "urllib.request",
    "import requests",
    "import yfinance",
    "fetch(\"http",
    "fetch('http",
    "fetch(`http",
    "supertest",
    "puppeteer",
    "karma-",
    "@playwright/",
    "\"playwright\"",
    "'playwright'",
    "from playwright",
    "microsoft.playwright",
    "import selenium",
    "from selenium",
    "selenium-webdriver",
    "openqa.selenium",
];
const WITHOUT_SANDBOX: &str = "grade with `--no-sandbox` in a throwaway machine";
/// The file that keeps an empty `node_modules` in existence until it is filled.
const NODE_MODULES_NOTE: &str = "node_modules/.fill-with-npm-install";

#[derive(Default)]
pub struct Needs {
    pub tools: BTreeSet<String>,
    /// Whether the student's own Python package was installed, so that the tests can import it.
    pub installs_own_package: bool,
    install_lines: Vec<String>,
    /// Each requirement as it is written, such as `numpy>=1.26`, by its package's name.
    python_packages: BTreeMap<String, String>,
    system_packages: BTreeSet<String>,
    npm_folders: BTreeSet<String>,
    maven_commands: BTreeSet<String>,
    gradle_commands: BTreeSet<String>,
    /// The tasks that the instructor must do, where no command can check that they are done.
    unchecked_tasks: Vec<String>,
}

impl Needs {
    /// Records an installing command, which is `written` so and runs in `folder`.
    pub fn add_install(
        &mut self,
        installer: Installer,
        command: &Command,
        written: &str,
        folder: &str,
        files: &Files,
    ) {
        let line = written.replace("\\\n", " ").split_whitespace().collect::<Vec<_>>().join(" ");
        let (_, operands) = effect::tool_and_operands(command);
        let is_library = |name: &&str| {
            name.starts_with("lib")
                || (name.ends_with("-dev") && !name.starts_with("python"))
                || ["catch2", "googletest", "check"].contains(name)
        };
        if installer == Installer::System && command.program().starts_with("apt") {
            let is_name = |name: &&&str| {
                name.chars()
                    .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "+-.".contains(c))
            };
            self.system_packages
                .extend(operands[1..].iter().filter(is_name).map(ToString::to_string));
        }
        match installer {
            Installer::Pip => return self.add_pip_install(command, folder, files),
            Installer::Npm => {
                let manifest = files.text(&SlashPath::new(folder).join("package.json"));
                if operands.len() < 2 && !manifest.is_some_and(|text| text.contains("ependencies"))
                {
                    return;
                }
                self.npm_folders.insert(folder.to_owned());
                let place =
                    if folder.is_empty() { String::new() } else { format!("{folder}/ of ") };
                return self.add_line(format!("`{line}`, in {place}the exercise's folder"));
            }
            Installer::System if !operands.iter().any(is_library) => {}
            Installer::Preparation => {}
            Installer::System | Installer::Other => {
                self.add_unchecked_task(format!("do what `{line}` did"))
            }
        }
        self.add_line(format!("`{line}`"));
    }

    fn add_pip_install(&mut self, command: &Command, folder: &str, files: &Files) {
        let mut wanted = Vec::new();
        let mut words = command.words.iter().skip_while(|word| *word != "install").skip(1);
        while let Some(word) = words.next() {
            if matches!(word.as_str(), "-r" | "--requirement") {
                let given =
                    words.next().map_or("", |name| name.trim_start_matches("/autograder/source/"));
                let listed =
                    SlashPath::new(folder).resolve(given).and_then(|path| files.text(&path));
                let lines = listed.iter().flat_map(|text| text.lines());
                wanted.extend(
                    lines.map(|line| line.split('#').next().unwrap_or(line).trim().to_owned()),
                );
            } else if PIP_OPTIONS_WITH_VALUES.contains(&word.as_str()) {
                words.next();
            } else if word.starts_with('.') {
                self.installs_own_package = true;
            } else {
                wanted.push(word.clone());
            }
        }
        self.add_python_packages(&wanted);
    }

    /// Records requirements such as `numpy>=1.26`.
    pub fn add_python_packages(&mut self, requirements: &[impl AsRef<str>]) {
        for requirement in requirements.iter().map(AsRef::as_ref) {
            let mut pieces =
                requirement.split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c));
            let name = pieces.next().unwrap_or_default().to_lowercase();
            if name.is_empty() || name.starts_with('-') || PACKAGING_TOOLS.contains(&name.as_str())
            {
                continue;
            }
            // An address does not show the package's name, and a marker may exclude this machine.
            if requirement.contains(['/', ';', '$']) {
                self.add_line(format!("`python3 -m pip install {}`", quoted(requirement)));
                continue;
            }
            let known = self.python_packages.entry(name).or_default();
            if requirement.len() > known.len() {
                *known = requirement.to_owned();
            }
        }
    }

    /// Records what a build tool downloads by itself when it runs in `folder`.
    pub fn add_build_tool(&mut self, command: &Command, folder: &str, files: &Files) {
        let in_folder = |line: String| {
            if folder.is_empty() { line } else { format!("(cd {} && {line})", quoted(folder)) }
        };
        let program = command.program();
        match program {
            "mvn" | "mvnw" => {
                // Cleaning has a plug-in of its own, which `test` does not load.
                let clean = if command.operands().contains(&"clean") { "clean " } else { "" };
                let mut line = format!(
                    "{} -o -q {clean}test -Dmaven.main.skip -Dmaven.test.skip",
                    shell_name(command)
                );
                if let Some(pair) =
                    command.words.windows(2).find(|pair| pair[0] == "-f" || pair[0] == "--file")
                {
                    line += &format!(" -f {}", quoted(&pair[1]));
                }
                self.maven_commands.insert(in_folder(line));
                self.add_line("Maven's plug-ins and libraries: run the tests once on a solution, with a network. Then grade with `--allow-read ~/.m2`".to_owned());
            }
            "gradle" | "gradlew" => {
                let advice = format!(
                    "run the tests once on a solution, with a network. Gradle needs sockets, which the sandbox forbids, so {WITHOUT_SANDBOX}"
                );
                // The advice comes first, because Gradle's stack trace is long enough to be cut.
                self.gradle_commands.insert(in_folder(format!(
                    "{{ said=$({} --offline -q help 2>&1) || ! printf '%s\\n' {} \"$said\"; }}",
                    shell_name(command),
                    quoted(&format!("The instructor must {advice}."))
                )));
                self.add_line(format!("Gradle's plug-ins and libraries: {advice}"));
            }
            _ => {}
        }
        for (_, pattern, signs) in DOWNLOADERS.iter().filter(|(tool, ..)| *tool == program) {
            let is_its_file =
                |path: &&str| fast_glob::glob_match(pattern, SlashPath::new(path).file_name());
            for path in files.paths().filter(is_its_file) {
                let text = files.text(path).unwrap_or_default();
                if signs.iter().any(|sign| text.contains(sign)) {
                    let task = format!(
                        "make sure that {program} works with no network, since {path} downloads"
                    );
                    self.add_unchecked_task(task);
                }
            }
        }
    }

    /// Stops grading if the code seems to use the network, since it would fail for every student.
    pub fn check_code_for_network(&mut self, files: &Files) {
        let is_source = |path: &&str| {
            Language::of_file(path).is_some() || path.ends_with(".ts") || path.ends_with(".tsx")
        };
        for path in files.paths().filter(is_source) {
            let text = files.text(path).unwrap_or_default();
            if let Some(sign) = NETWORK_SIGNS.iter().find(|sign| text.contains(*sign)) {
                let task = format!(
                    "make sure that the tests need no network or browser, although {path} has `{sign}` (or else {WITHOUT_SANDBOX})"
                );
                return self.add_unchecked_task(task);
            }
        }
    }

    pub fn add_line(&mut self, line: String) {
        if !self.install_lines.contains(&line) {
            self.install_lines.push(line);
        }
    }

    /// Stops the exercise from grading until the instructor says that `task` is done.
    pub fn add_unchecked_task(&mut self, task: String) {
        if !self.unchecked_tasks.contains(&task) {
            self.unchecked_tasks.push(task);
        }
    }

    /// Returns a line for each thing that the instructor must install.
    pub fn install_lines(&self) -> Vec<String> {
        let mut lines = self.install_lines.clone();
        if !self.python_packages.is_empty() {
            let requirements: Vec<_> =
                self.python_packages.values().map(|text| quoted(text)).collect();
            lines.push(format!("`python3 -m pip install {}`", requirements.join(" ")));
        }
        lines
    }

    /// Returns the project's `tools` and `ready`, and adds their notes and files to the draft.
    pub fn into_project(mut self, draft: &mut Draft) -> Project {
        draft.notes.to_install.extend(self.install_lines());
        let mut ready = Vec::new();
        for task in &self.unchecked_tasks {
            let message =
                format!("The instructor must {task}, and then delete this line of exercise.toml.");
            ready.push(format!("echo {} && false", quoted(&message)));
            draft.notes.to_check.push(format!(
                "nothing is graded until you {task}, and delete its line from `ready`"
            ));
        }
        if !self.python_packages.is_empty() {
            self.tools.insert("python3".to_owned());
            ready.push(format!(
                "python3 -c 'import sys, importlib.metadata as m; list(map(m.version, sys.argv[1:]))' {}",
                Vec::from_iter(self.python_packages.into_keys()).join(" ")
            ));
        }
        for folder in self.npm_folders.iter().map(|folder| SlashPath::new(folder)) {
            let modules = folder.join("node_modules");
            let message =
                format!("{modules} is empty; install the packages in the exercise's folder.");
            ready.push(format!(
                "{{ test -n \"$(ls {})\" || ! echo {}; }}",
                quoted(&modules),
                quoted(&message)
            ));
            draft.files.insert(folder.join(NODE_MODULES_NOTE), File::of_text(String::new()));
            draft.support.push(modules);
        }
        ready.extend(self.maven_commands);
        ready.extend(self.gradle_commands);
        Project { tools: self.tools, packages: self.system_packages, ready, ..Project::default() }
    }
}

/// Returns how to start a build tool. Its wrapper script may not be executable yet.
fn shell_name(command: &Command) -> String {
    match command.program() {
        "mvnw" | "gradlew" => format!("sh {}", quoted(&command.words[0])),
        program => program.to_owned(),
    }
}
