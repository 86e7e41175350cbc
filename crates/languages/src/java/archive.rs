//! Makes the JVM's class data sharing (CDS) archive, which speeds up loading the JDK classes that
//! javac and submissions use. There are two steps, listing the classes and dumping them, and each
//! takes about as long as a build.

use std::fs;

use harness_base::cache::Key;
use harness_sandbox::Ending;

use super::jdk::{self, ARCHIVE, COMPILER_JVM};
use crate::build_context::Shared;
use crate::{BuildContext, BuildError};

const REHEARSAL: &str = include_str!("driver/Rehearsal.java");
const CLASS_LIST: &str = "classes.txt";

pub(crate) fn find(context: &BuildContext) -> Option<Shared> {
    context.find_shared(key("archive")).filter(|made| made.folder.join(ARCHIVE).is_file())
}

/// Runs `build`, while another thread does the next step of making the archive. One step per build
/// keeps the wait short. The first build with a JDK does no step, since there may never be a second
/// build. If many builds will follow, both steps are done now.
pub(crate) fn advance_beside<T>(context: &BuildContext, build: impl FnOnce() -> T) -> T {
    let is_due = context.many_builds || jdk::has_tools(context);
    if !is_due || context.find_shared(key("archive")).is_some() {
        return build();
    }
    let advance = |context: &BuildContext| {
        let may_dump = context.many_builds || context.find_shared(key("class list")).is_some();
        if context.optional_shared(key("class list"), list_classes).is_some() && may_dump {
            context.optional_shared(key("archive"), dump);
        }
    };
    context.meanwhile(advance, build)
}

fn key(product: &str) -> Key {
    Key::new("java").with(product).with(REHEARSAL)
}

fn list_classes(context: &BuildContext) -> Result<(), BuildError> {
    context.write("Rehearsal.java", REHEARSAL)?;
    let java = jdk::java(context.toolchain, &[]).args(COMPILER_JVM);
    context.run(java.arg(format!("-XX:DumpLoadedClassList={CLASS_LIST}")).arg("Rehearsal.java"))?;
    Ok(())
}

/// Writes the archive. A JDK that cannot do so leaves no file, and is not asked again.
fn dump(context: &BuildContext) -> Result<(), BuildError> {
    let list = context.shared(key("class list"), list_classes)?.folder.join(CLASS_LIST);
    // Only the G1 collector can add heap objects to the archive. Newer JDKs can then load those
    // objects under any collector.
    let dump = (jdk::bare_java(context.toolchain).args(COMPILER_JVM))
        .args(["-Xshare:dump", "-XX:+UseG1GC"])
        .arg(jdk::path_flag("-XX:SharedClassListFile=", &list))
        .arg(format!("-XX:SharedArchiveFile={ARCHIVE}"));
    if context.run(dump)?.ending != Ending::Exited(0) {
        let _ = fs::remove_file(context.folder.join(ARCHIVE));
    }
    Ok(())
}
