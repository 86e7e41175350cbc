//! Makes the JVM's class data sharing (CDS) archive, which speeds up loading the JDK classes that
//! javac and submissions use.

use harness_base::cache::Key;

use super::jdk::{self, ARCHIVE, COMPILER_JVM};
use crate::BuildContext;
use crate::build_context::Shared;
use crate::speed_up::Steps;

const REHEARSAL: &str = include_str!("driver/Rehearsal.java");
const CLASS_LIST: &str = "classes.txt";

pub(crate) fn find(context: &BuildContext) -> Option<Shared> {
    context.speed_up(Key::new("java archive").with(REHEARSAL), || {
        let list = (jdk::java(context.toolchain, &[]).args(COMPILER_JVM))
            .arg(format!("-XX:DumpLoadedClassList={CLASS_LIST}"))
            .arg("Rehearsal.java");
        // Only the G1 collector can add heap objects to the archive. Newer JDKs can then load those
        // objects under any collector.
        let dump = (jdk::bare_java(context.toolchain).args(COMPILER_JVM))
            .args(["-Xshare:dump", "-XX:+UseG1GC"])
            .arg(format!("-XX:SharedClassListFile={CLASS_LIST}"))
            .arg(format!("-XX:SharedArchiveFile={ARCHIVE}"));
        let files = vec![("Rehearsal.java".into(), REHEARSAL.into())];
        Steps { files, commands: vec![list, dump] }
    })
}
