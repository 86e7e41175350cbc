//! Makes a file ready for `driver.py` to call its functions.

use anyhow::Result;
use harness_base::source::Sources;
use harness_base::value::Api;
use tree_sitter::Tree;

use super::outline::{self, SYNTAX};
use crate::script::demo::{self, Cut};
use crate::script::{self, api};
use crate::{BuildContext, CompileError};

const NODES: &str = include_str!("driver/nodes.py");
const DRIVER: [(&str, &str); 3] = [
    ("wire.py", include_str!("driver/wire.py")),
    ("entries.py", include_str!("driver/entries.py")),
    ("driver.py", include_str!("driver/driver.py")),
];

#[derive(Default)]
pub struct Prepared {
    /// The main file without its demo code, if it has any.
    pub cut: Option<Cut>,
    /// To be reported unless Python finds a syntax error, which may be the reason.
    pub missing: Option<CompileError>,
}

/// Writes the driver, and what `build.py` needs for it. `tree` is the main file's.
pub fn prepare(
    context: &BuildContext,
    sources: &Sources,
    tree: Option<Tree>,
    api: &Api,
) -> Result<Prepared> {
    let own_nodes = script::nodes::described(&SYNTAX, sources, api);
    context.write("nodes.py", format!("{NODES}\nOWN_CLASSES = {own_nodes}\n"))?;
    DRIVER.iter().try_for_each(|(name, text)| context.write(name, text))?;
    context.write("api", describe(api, sources))?;
    let sound = tree.filter(|tree| !tree.root_node().has_error());
    let Some(statements) = sound.and_then(|tree| outline::of(&tree, &sources.main.text)) else {
        return Ok(Prepared::default());
    };
    let is_defined = api::is_defined(api, &statements)
        || sources.others.iter().any(|file| script::has_entry(&SYNTAX, file, Some(api)));
    let missing = api::missing(api, &sources.main.name, &statements).filter(|_| !is_defined);
    let cut = demo::cut(sources, &statements, api, &SYNTAX);
    if let Some(cut) = &cut {
        context.write("cut", &cut.text)?;
    }
    Ok(Prepared { cut, missing })
}

/// For `build.py`: "class" or "functions", then for each entry whether it modifies, and its names.
fn describe(api: &Api, sources: &Sources) -> String {
    let kind = if api.is_class { "class" } else { "functions" };
    let entries = api.entries.iter().zip(api::spellings(api, sources));
    let entries =
        entries.map(|(entry, names)| format!("{} {}", entry.modifies.is_some(), names.join(" ")));
    std::iter::once(kind.to_owned()).chain(entries).collect::<Vec<_>>().join("\n")
}
