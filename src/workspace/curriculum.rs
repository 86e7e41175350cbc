//! The catalogue in learning order, with how far a student has come.

use anyhow::{Result, bail};
use harness_base::parallel;
use harness_base::text;
use harness_languages::Language;

use super::{Progress, Record, Status};
use crate::exercise::spec::Difficulty;
use crate::exercise::{About, Catalog, Exercise, Folder, Loaded, Track};

pub struct Curriculum {
    pub tracks: Vec<Track>,
    pub items: Vec<CurriculumItem>,
}

/// An exercise or an assignment.
pub struct CurriculumItem {
    pub id: String,
    pub track: String,
    pub record: Record,
    /// The language in which the student would write it.
    pub language: Option<&'static Language>,
    /// What its spec says, or `None` if that cannot be loaded.
    pub description: Option<Description>,
}

pub struct Description {
    pub about: About,
    pub kind: String,
    /// The name of its class, or of its first function.
    pub entry: Option<String>,
    pub languages: Vec<&'static Language>,
}

/// The options that narrow the list of exercises.
#[derive(clap::Args, Default)]
pub struct Filter {
    /// Only those of this track
    #[arg(long)]
    track: Option<String>,
    /// Only those on this topic
    #[arg(long)]
    topic: Option<String>,
    /// Only those that are this hard
    #[arg(long, value_name = "LEVEL", value_parser = ["easy", "medium", "hard"], ignore_case = true)]
    difficulty: Option<String>,
}

impl Curriculum {
    pub fn new(catalog: &Catalog, progress: &Progress) -> Result<Self> {
        let (tracks, folders) = (catalog.tracks()?, catalog.all());
        let in_order: Vec<_> = (tracks.iter())
            .flat_map(|track| track.exercises.iter().map(move |id| (track, id)))
            .collect();
        let items = parallel::try_map(&in_order, parallel::default_jobs(), |&(track, id)| {
            anyhow::Ok(CurriculumItem {
                id: id.clone(),
                track: track.id.clone(),
                record: progress.of(id),
                language: progress.language_for(id),
                description: Description::of(catalog, &folders[id]).ok(),
            })
        })?;
        Ok(Self { tracks, items })
    }

    /// Returns the items that the filter lets through. A track or topic that no item has is an
    /// error, since it is most likely misspelt.
    pub fn chosen(&self, filter: &Filter) -> Result<Vec<&CurriculumItem>> {
        let mut items: Vec<_> = self.items.iter().collect();
        if let Some(word) = &filter.track {
            let is_it = |track: &&Track| is_same(&track.id, word) || is_same(&track.title, word);
            let Some(track) = self.tracks.iter().find(is_it) else {
                return unknown("track", word, self.tracks.iter().map(|track| &track.id));
            };
            items.retain(|item| item.track == track.id);
        }
        if let Some(word) = &filter.topic {
            let has_it =
                |item: &CurriculumItem| item.topics().iter().any(|topic| is_same(topic, word));
            if !self.items.iter().any(has_it) {
                return unknown("topic", word, self.items.iter().flat_map(CurriculumItem::topics));
            }
            items.retain(|item| has_it(item));
        }
        if let Some(word) = &filter.difficulty {
            items.retain(|item| item.difficulty().is_some_and(|own| is_same(own, word)));
        }
        Ok(items)
    }
}

/// Returns the first item that is not yet passed. Skipped items come after all others, and then
/// take turns, starting after the `current` one.
pub fn next<'a>(items: &[&'a CurriculumItem], current: Option<&str>) -> Option<&'a CurriculumItem> {
    let is_due = |item: &&CurriculumItem| item.is_offered() && !item.is_passed();
    let is_current = |item: &&CurriculumItem| Some(item.id.as_str()) == current;
    let (before, after) = items.split_at(items.iter().position(is_current).map_or(0, |at| at + 1));
    (items.iter().copied().filter(is_due).find(|item| !item.record.skipped))
        .or_else(|| after.iter().chain(before).copied().find(is_due))
}

fn is_same(a: &str, b: &str) -> bool {
    text::squashed(a) == text::squashed(b)
}

/// Returns the error for an unknown track or topic, with a suggestion from the `known` names.
fn unknown<'a, T>(noun: &str, word: &str, known: impl Iterator<Item = &'a String>) -> Result<T> {
    let mut known: Vec<_> = known.map(String::as_str).collect();
    known.sort_unstable();
    known.dedup();
    match text::nearest(word, known.iter().copied()) {
        Some(near) => bail!("there is no {noun} `{word}`; did you mean `{near}`?"),
        None => bail!("there is no {noun} `{word}`; choose from {}", known.join(", ")),
    }
}

impl CurriculumItem {
    pub fn is_passed(&self) -> bool {
        self.record.status == Status::Passed
    }

    /// Whether it loads, and takes the student's language.
    pub fn is_offered(&self) -> bool {
        let takes = |description: &Description| {
            // A project has no languages, and suits every student.
            description.languages.is_empty()
                || self.language.is_none_or(|own| description.languages.contains(&own))
        };
        self.description.as_ref().is_some_and(takes)
    }

    /// Whether each word of `search` occurs in one of its names, its title or a topic.
    pub fn mentions(&self, search: &str) -> bool {
        let mut phrases = vec![&self.id];
        if let Some(Description { about, entry, .. }) = &self.description {
            phrases.push(&about.title);
            phrases.extend(about.also_called.iter().chain(&about.topics).chain(entry));
        }
        let phrases: Vec<_> = phrases.into_iter().map(|phrase| text::squashed(phrase)).collect();
        let occurs = |word: String| phrases.iter().any(|phrase| phrase.contains(&word));
        search.split_whitespace().map(text::squashed).all(occurs)
    }

    pub fn topics(&self) -> &[String] {
        self.description.as_ref().map_or(&[], |description| &description.about.topics)
    }

    pub fn difficulty(&self) -> Option<&'static str> {
        self.description.as_ref()?.about.difficulty.map(Difficulty::word)
    }

    pub fn kind(&self) -> &str {
        self.description.as_ref().map_or("broken", |description| &description.kind)
    }
}

impl Description {
    fn of(catalog: &Catalog, folder: &Folder) -> Result<Self> {
        let list = match folder.open_without_answers()? {
            Loaded::Exercise(exercise) => return Ok((*exercise).into()),
            Loaded::Parts(list) => list,
        };
        let mut languages = harness_languages::ALL.to_vec();
        for (name, _) in &list.parts {
            match catalog.find_part(folder, name.get_ref())?.open_without_answers()? {
                Loaded::Exercise(part) if part.project().is_some() => {}
                Loaded::Exercise(part) => languages.retain(|one| part.languages.contains(one)),
                Loaded::Parts(_) => bail!("a part is an assignment itself"),
            }
        }
        let kind = text::count(list.parts.len(), "part");
        Ok(Self { about: list.about, kind, entry: None, languages })
    }
}

impl From<Exercise> for Description {
    fn from(exercise: Exercise) -> Self {
        Self {
            kind: exercise.kind().to_owned(),
            entry: exercise.api().map(|api| api.entries[0].name.clone()),
            languages: exercise.languages,
            about: exercise.about,
        }
    }
}
