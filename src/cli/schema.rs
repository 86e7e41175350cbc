//! `harness schema`

use super::Exit;
use super::console::Console;
use crate::exercise::spec::Spec;

pub fn run(console: &Console) -> Exit {
    // Draft 7 is the newest version of JSON Schema that all editors' TOML extensions support.
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    console.out(&format!("{:#}\n", generator.into_root_schema_for::<Spec>().as_value()));
    Exit::Success
}
