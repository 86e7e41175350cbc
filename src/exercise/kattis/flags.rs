//! The arguments of the default output validator of Kattis packages.

use anyhow::{Context, Result, bail};

#[derive(Clone, Copy, Debug, Default)]
pub struct Flags {
    pub case_sensitive: bool,
    pub space_change_sensitive: bool,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
}

impl Flags {
    pub fn parse(args: &[String]) -> Result<Self> {
        let mut flags = Self::default();
        let mut args = args.iter();
        while let Some(flag) = args.next() {
            let mut tolerance = || {
                let number = args.next().and_then(|word| word.parse().ok());
                number
                    .filter(|number| (0.0..f64::INFINITY).contains(number))
                    .map(Some)
                    .with_context(|| format!("`{flag}` must be followed by a number such as 1e-6"))
            };
            match flag.as_str() {
                "case_sensitive" => flags.case_sensitive = true,
                "space_change_sensitive" => flags.space_change_sensitive = true,
                "float_absolute_tolerance" => flags.absolute_tolerance = tolerance()?,
                "float_relative_tolerance" => flags.relative_tolerance = tolerance()?,
                "float_tolerance" => {
                    flags.absolute_tolerance = tolerance()?;
                    flags.relative_tolerance = flags.absolute_tolerance;
                }
                _ => bail!(
                    "the default validator has no flag `{flag}`; it has case_sensitive, space_change_sensitive, float_tolerance, float_absolute_tolerance and float_relative_tolerance"
                ),
            }
        }
        Ok(flags)
    }
}
