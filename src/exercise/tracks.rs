//! Reads `tracks.toml`, which gives the order in which a folder's exercises are best learnt.
//!
//! ```toml
//! format = 1
//!
//! [[track]]
//! id = "strings"
//! title = "Strings"
//! exercises = ["palindrome", "anagram"]
//! ```

use std::collections::BTreeSet;

use anyhow::Result;
use harness_base::text;
use serde::Deserialize;
use toml::Spanned;

use super::Folder;
use super::order::natural_order;
use super::problem::Problem;

const FILE: &str = "tracks.toml";
const FORMAT: u32 = 1;

pub struct Track {
    pub id: String,
    pub title: String,
    /// The ids of the track's exercises, in order.
    pub exercises: Vec<String>,
}

#[derive(Deserialize)]
struct Version {
    format: Spanned<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tables {
    #[expect(dead_code, reason = "read by `Version`, before the rest")]
    format: u32,
    #[serde(default)]
    track: Vec<TrackTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TrackTable {
    id: String,
    title: String,
    exercises: Vec<Spanned<String>>,
}

/// Returns the tracks of a folder of exercises. `own` lists the ids of the folder's exercises, and
/// any that no track names are put in an extra track at the end. A track may name any id in
/// `known`, so that a course can include built-in exercises.
pub fn of(collection: &Folder, own: Vec<String>, known: &BTreeSet<&str>) -> Result<Vec<Track>> {
    let mut tracks = match collection.read_if_present(FILE)? {
        Some(text) => parse(&text, known)
            .map_err(|problem| problem.shown_in(&collection.path(FILE).to_string_lossy(), &text))?,
        None => Vec::new(),
    };
    let mut rest = own;
    rest.retain(|id| tracks.iter().all(|track| !track.exercises.contains(id)));
    rest.sort_by_cached_key(|id| natural_order(id));
    tracks.push(Track {
        id: "course".to_owned(),
        title: "Your course".to_owned(),
        exercises: rest,
    });
    Ok(tracks)
}

fn parse(text: &str, known: &BTreeSet<&str>) -> Result<Vec<Track>, Problem> {
    let located =
        |error: toml::de::Error| Problem::new(error.span().unwrap_or_default(), error.message());
    let Version { format } = toml::from_str(text).map_err(located)?;
    if *format.get_ref() != FORMAT {
        return Err(Problem::at(&format, "this format is not known here; install a newer harness"));
    }
    let exercise = |id: Spanned<String>| {
        let same = known.iter().find(|known| known.eq_ignore_ascii_case(id.get_ref()));
        let found = known.get(id.get_ref().as_str()).or(same);
        found.map(|found| (*found).to_owned()).ok_or_else(|| {
            let advice = text::nearest(id.get_ref(), known.iter().copied())
                .map_or("remove it".to_owned(), |near| format!("did you mean `{near}`?"));
            Problem::at(&id, format!("there is no exercise `{id}`; {advice}"))
        })
    };
    let track = |TrackTable { id, title, exercises }| {
        let exercises = exercises.into_iter().map(exercise).collect::<Result<_, _>>()?;
        Ok(Track { id, title, exercises })
    };
    toml::from_str::<Tables>(text).map_err(located)?.track.into_iter().map(track).collect()
}
