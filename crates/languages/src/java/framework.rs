//! Finds JUnit's jars, and compiles the adapter against them once.

use std::fs;
use std::path::Path;

use anyhow::Result;
use harness_base::cache::Key;
use harness_base::platform;
use harness_base::source::{SourceFile, Sources};
use harness_sandbox::{Command, write_frame};

use super::jars::{self, Jar};
use super::jdk;
use super::outline::JavaFile;
use crate::build_context::Shared;
use crate::framework::{JAVA_EXTRAS, not_installed};
use crate::speed_up::Steps;
use crate::{BuildContext, BuildError, Framework, Job, Tests, syntax};

/// Debian and Ubuntu keep jars in this folder.
const INSTALLED: &str = "/usr/share/java";
const REPORTER: &str = include_str!("driver/junit/Reporter.java");
/// A jar whose name starts with one of these belongs with a framework.
const PARTS: [&str; 8] = [
    "junit",
    "hamcrest",
    "opentest4j",
    "apiguardian",
    "univocity",
    "assertj",
    "byte-buddy",
    "open-test",
];

/// Names a class, and the jars to take from the system if none of the course's jars has that class.
type Need = (&'static str, &'static [&'static str]);

const ASSERTJ: Need = ("org/assertj/core/api/Assertions", &["assertj-core", "byte-buddy"]);
const VINTAGE: Need = ("org/junit/vintage/engine/VintageTestEngine", &["junit-vintage-engine"]);
const HAMCREST: Need = ("org/hamcrest/Matcher", &["hamcrest"]);

pub(crate) struct Adapter {
    framework: Framework,
    class: &'static str,
    source: &'static str,
    needs: &'static [Need],
}

const JUNIT_4: Adapter = Adapter {
    framework: Framework::JUnit4,
    class: "JUnit4",
    source: include_str!("driver/junit/JUnit4.java"),
    needs: &[("org/junit/runner/JUnitCore", &["junit4"]), HAMCREST],
};
const JUNIT_5: Adapter = Adapter {
    framework: Framework::JUnit5,
    class: "JUnit5",
    source: include_str!("driver/junit/JUnit5.java"),
    needs: &[(
        "org/junit/platform/launcher/Launcher",
        &[
            "junit-jupiter-api",
            "junit-jupiter-engine",
            "junit-jupiter-params",
            "junit-platform-commons",
            "junit-platform-engine",
            "junit-platform-launcher",
            "opentest4j",
            "apiguardian-api",
            "univocity-parsers",
        ],
    )],
};

pub(crate) fn is_part(jar: &Jar) -> bool {
    PARTS.iter().any(|start| jar.name.to_lowercase().starts_with(start))
        || jar.has(JUNIT_4.needs[0].0)
}

impl Adapter {
    pub(crate) fn of(framework: Framework) -> &'static Self {
        if framework == Framework::JUnit4 { &JUNIT_4 } else { &JUNIT_5 }
    }

    /// Writes the driver's argument that names the adapter's `main`.
    pub(crate) fn entry(&self) -> String {
        format!("harness_tests.{0} harness_tests.{0} main java.lang.String[]", self.class)
    }

    /// Returns the jars and the adapter, and then their class-data archive if it is ready.
    pub(crate) fn shared(
        &self,
        context: &BuildContext,
        own: Vec<Jar>,
        sources: &Sources,
        tests: &Tests,
    ) -> Result<Vec<Shared>> {
        let course = sources.all().filter(|file| tests.course_files.contains(&file.name));
        let course_text: String = course.map(|file| file.text.as_str()).collect();
        let jars = self.with_installed(own, &course_text)?;
        let key = Key::new("junit").with(REPORTER).with(self.source);
        let key = key.with_all(jars.iter().map(|jar| &jar.bytes));
        let compiled = context.shared(key.clone(), |context| self.compile(context, &jars))?;
        // A class-data archive records the paths of its jars. So it is a separate product, made
        // once the jars are at their final place in the cache.
        let place = compiled.folder.as_os_str().as_encoded_bytes();
        let mut request = Vec::new();
        write_frame(&mut request, b"rehearsal\x000\x00")?;
        let archive = context.speed_up(key.with(place), || Steps {
            files: vec![("request".into(), request)],
            commands: vec![self.rehearsal(context, &compiled.folder)],
        });
        Ok([compiled].into_iter().chain(archive).collect())
    }

    fn with_installed(&self, own: Vec<Jar>, course_text: &str) -> Result<Vec<Jar>> {
        let lacks = |(class, _): &&Need| !own.iter().any(|jar| jar.has(class));
        let read = |stem: &&str| {
            let name = format!("{stem}.jar");
            Some(Jar { bytes: fs::read(Path::new(INSTALLED).join(&name)).ok()?, name })
        };
        let mut installed = Vec::new();
        for (_, stems) in self.needs.iter().filter(lacks) {
            installed.push(read(&stems[0]).ok_or_else(|| self.framework.missing())?);
            installed.extend(stems[1..].iter().filter_map(read));
        }
        // A JUnit 5 file may use JUnit 4's assertions, and even its tests.
        let uses = |class: &&str| course_text.contains(&format!("org.junit.{class}"));
        if self.framework == Framework::JUnit5 && ["Assert.", "Assert;", "Test;"].iter().any(uses) {
            for (_, stems) in JUNIT_4.needs.iter().filter(lacks) {
                installed.push(read(&stems[0]).ok_or_else(|| Framework::JUnit4.missing())?);
            }
            if uses(&"Test;") && lacks(&&VINTAGE) {
                installed.push(read(&VINTAGE.1[0]).ok_or_else(|| self.framework.missing())?);
            }
        }
        for ((name, package), need) in JAVA_EXTRAS.into_iter().zip([&ASSERTJ, &HAMCREST]) {
            if course_text.contains(&format!("org.{name}")) && lacks(&need) {
                let absent = || not_installed(name, package, "list its jar in `support`");
                installed.push(read(&need.1[0]).ok_or_else(absent)?);
                installed.extend(need.1[1..].iter().filter_map(read));
            }
        }
        // All the jars of a framework must be of one version. If the course's set is incomplete,
        // the system's jars go first on the class path, so that they take precedence.
        Ok(installed.into_iter().chain(own).collect())
    }

    fn compile(&self, context: &BuildContext, jars: &[Jar]) -> Result<(), BuildError> {
        jars::write(context, jars::FIRST, jars)?;
        let name = format!("{}.java", self.class);
        context.write(&name, self.source)?;
        context.write("Reporter.java", REPORTER)?;
        let class_path = platform::join_paths(jars::within(&[context.folder], jars::FIRST));
        let javac = jdk::javac(context.toolchain).arg("-cp").arg(class_path);
        jdk::run(context, javac.args([&name, "Reporter.java"]))?;
        // Only classes from jars can be archived.
        Ok(jars::pack(context, "harness_tests", &format!("{}/adapter.jar", jars::FIRST))?)
    }

    /// Returns the command that runs a few tests, and archives the classes that they load.
    fn rehearsal(&self, context: &BuildContext, compiled: &Path) -> Command {
        let class = format!("harness_tests.{}", self.class);
        jdk::java(context.toolchain, &[])
            .arg(format!("-XX:ArchiveClassesAtExit={}", jdk::ARCHIVE))
            .env("HARNESS_REQUEST", "request")
            .env("HARNESS_REPLY", "reply")
            .arg("-cp")
            .arg(platform::join_paths(jars::within(&[compiled], jars::FIRST)))
            .args([class.clone(), class + "$Rehearsal"])
    }
}

/// Returns advice for a student whose file has no package line, although the course's tests have
/// one.
pub(crate) fn on_packages(job: &Job) -> Option<String> {
    let tests = job.tests?;
    let package = JavaFile::of(&job.sources.main.text).package().to_owned();
    let own = job.sources.others.iter().filter(|file| !tests.course_files.contains(&file.name));
    let mut own = own.filter(|file| file.extension() == "java");
    let bare = own.find(|file| JavaFile::of(&file.text).package().is_empty())?;
    if package.is_empty() {
        return None;
    }
    Some(format!(
        "{} has no package line, so the tests in the package {package} cannot see it. Start it with the line that the exercise asks for, such as `package {package};`.",
        bare.name
    ))
}

/// Removes a file's `@Ignore` and `@Disabled` annotations. No line moves.
pub(crate) fn enabled(file: &SourceFile) -> SourceFile {
    let outline = JavaFile::of(&file.text);
    let marks = outline.nodes().filter(|node| {
        let name = outline.name(*node).rsplit('.').next();
        matches!(node.kind(), "annotation" | "marker_annotation")
            && matches!(name, Some("Ignore" | "Disabled"))
    });
    let edits = marks.map(|node| syntax::erase(&file.text, node.byte_range()));
    SourceFile { name: file.name.clone(), text: syntax::edited(&file.text, edits) }
}
