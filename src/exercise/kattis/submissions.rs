//! The example submissions under `submissions/`.

use anyhow::Result;
use harness_base::path::SlashPath;
use harness_languages::Program;

use super::rules::{self, VerdictCode, VerdictRule, VerdictRules};
use super::{Package, config, entries, programs};
use crate::exercise::folder::file_name;
use crate::exercise::{Exercise, Solution};

pub struct Example {
    /// The submission's path under `submissions/`.
    pub name: String,
    /// The program, or the reason why it cannot be judged.
    pub program: Result<Program, String>,
    pub rules: Vec<VerdictRule>,
    /// The verdicts that an `@EXPECTED_RESULTS@` comment allows. If the source has that comment,
    /// these verdicts are checked instead of `rules`.
    pub tagged: Option<Vec<VerdictCode>>,
}

impl Example {
    pub fn is_in(&self, folder: &str) -> bool {
        SlashPath::new(&self.name).parts().next() == Some(folder)
    }

    pub fn must_pass(&self) -> bool {
        let only_passes =
            |codes: &Option<Vec<VerdictCode>>| codes.as_deref() == Some(&[VerdictCode::AC]);
        match self.tagged {
            Some(_) => only_passes(&self.tagged),
            None => {
                self.rules.iter().any(|rule| rule.cases.is_none() && only_passes(&rule.permitted))
            }
        }
    }

    /// Whether the submission must finish this case within the time limit.
    pub fn must_be_in_time(&self, case: &str) -> bool {
        let may_be_slow =
            self.tagged.as_ref().is_some_and(|codes| codes.contains(&VerdictCode::TLE));
        !may_be_slow && self.rules.iter().any(|rule| rule.must_be_in_time() && rule.covers(case))
    }
}

impl Package {
    pub fn examples(&self, exercise: &Exercise) -> Result<Vec<Example>> {
        let log = &exercise.folder.log();
        let top = self.folder.join("submissions");
        let written: VerdictRules =
            config::read(&top.join("submissions.yaml"), &Default::default(), log)?;
        let mut examples = Vec::new();
        for folder in entries(&top)? {
            for path in entries(&folder)? {
                let name = format!("{}/{}", file_name(&folder), file_name(&path));
                let (rules, declared) = written.of(&name, self.is_legacy);
                let program = match programs::load(&path, &declared, &self.constants, log) {
                    Ok(Ok(program)) if exercise.languages.contains(&program.language) => {
                        Ok(program)
                    }
                    Ok(Ok(program)) => Err(format!("{} is not offered", program.language.name)),
                    Ok(Err(language)) => Err(format!("it is in {language}")),
                    Err(error) => Err(format!("{error:#}")),
                };
                let tagged =
                    program.as_ref().ok().and_then(|program| rules::tagged(&program.sources));
                examples.push(Example { name, program, rules, tagged });
            }
        }
        Ok(examples)
    }

    pub fn references(&self, exercise: &Exercise) -> Result<Vec<Solution>> {
        let sound = self.examples(exercise)?.into_iter().filter(Example::must_pass);
        let solutions = sound.filter_map(|example| {
            Some(Solution { name: example.name, program: example.program.ok()? })
        });
        Ok(solutions.collect())
    }
}
