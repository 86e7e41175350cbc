//! Makes a file ready for `driver.py` to call its functions.

use anyhow::Result;
use harness_base::notebook;
use harness_base::source::Sources;
use harness_base::value::Api;

use super::outline::{self, SYNTAX};
use crate::script::demo::{self, Cut};
use crate::script::{self, api};
use crate::syntax::Parsed;
use crate::{BuildContext, CompileError};

#[derive(Default)]
pub(crate) struct Prepared {
    /// The main file without its demo code, if it has any.
    pub cut: Option<Cut>,
    /// The error to report if the exercise's function is missing. A syntax error from Python is
    /// reported instead, since it may be why the function was not found.
    pub missing: Option<CompileError>,
}

/// Writes what `build.py` needs for the driver. `main` is the parsed main file.
pub(crate) fn prepare(
    context: &BuildContext,
    sources: &Sources,
    main: Option<&Parsed>,
    api: &Api,
) -> Result<Prepared> {
    let own_nodes = script::nodes::own_classes(&SYNTAX, sources, main, api);
    let described = script::nodes::described(&own_nodes);
    context.write("own_classes", format!("OWN_CLASSES = {described}\n"))?;
    context.write("api", describe(api, sources))?;
    // Two unclosed cells can close each other, so that the parser misses the cells between them.
    let has_unclosed_cell =
        notebook::without_unclosed_cells(&sources.main.text) != sources.main.text;
    let Some(statements) =
        main.filter(|main| !main.has_error() && !has_unclosed_cell).and_then(outline::statements)
    else {
        return Ok(Prepared::default());
    };
    let is_defined = api::is_defined(api, &statements)
        || sources.others.iter().any(|file| script::has_entry(&SYNTAX, file, Some(api)));
    let missing =
        if is_defined { None } else { api::missing(api, &sources.main.name, &statements) };
    let cut = demo::cut(sources, &statements, api, &own_nodes, &SYNTAX);
    if let Some(cut) = &cut {
        context.write("cut", &cut.text)?;
    }
    Ok(Prepared { cut, missing })
}

/// Describes the API to `build.py`. The first line is "class" or "functions". Then each entry has a
/// line that says whether it modifies an argument, and lists its names.
fn describe(api: &Api, sources: &Sources) -> String {
    let kind = if api.is_class { "class" } else { "functions" };
    let entries = api.entries.iter().zip(api::spellings(api, sources));
    let entries =
        entries.map(|(entry, names)| format!("{} {}", entry.modifies.is_some(), names.join(" ")));
    std::iter::once(kind.to_owned()).chain(entries).collect::<Vec<_>>().join("\n")
}
