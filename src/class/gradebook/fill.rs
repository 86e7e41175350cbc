//! Decides which cells of the gradebook get a grade or a comment. What a person wrote there stays.

use std::collections::BTreeMap;

use harness_base::text;

use super::columns::CourseSystem;
use super::comment;
use super::export::{Gradebook, OutOf, StudentRow};
use super::history::History;
use super::matching::Matches;
use crate::class::number;
use crate::class::person::{Person, StudentsByNotice};
use crate::score::{points, rounded};

/// What Blackboard shows for an attempt that has no grade yet. An earlier attempt's grade may follow
/// in brackets.
const UNGRADED: [&str; 2] = ["Needs Grading", "In Progress"];
const KEPT: &str = "The gradebook has another grade, which the harness did not write, so it was kept. Add --replace-grades to replace it, or give it as a `score` in `harness mark` or overrides.csv so that the feedback agrees";
const STALE: &str = "No score now, but the gradebook still has a grade that the harness wrote earlier. The upload leaves it there, so clear it by hand";
const LOCKED: &str =
    "The grade is locked or overridden in Moodle, where an upload cannot change it, so left alone";

/// The file to upload.
pub struct Filled {
    pub content: Vec<u8>,
    /// A one-line description of the file's contents.
    pub about: String,
    pub notices: Vec<String>,
}

struct Filler<'a> {
    book: &'a Gradebook,
    history: &'a mut History,
    replace_grades: bool,
    decimal_mark: &'static str,
    /// The new values, by row index and column.
    cells: BTreeMap<(usize, usize), String>,
    found: StudentsByNotice,
}

impl Gradebook {
    /// Makes the file to upload. With `replace_grades`, it also replaces grades that a person
    /// entered.
    pub(in crate::class) fn fill(
        &self,
        class: &[Person],
        matches: &Matches,
        history: &mut History,
        replace_grades: bool,
    ) -> Filled {
        let mut filler = Filler {
            book: self,
            history,
            replace_grades,
            decimal_mark: self.decimal_mark(),
            cells: BTreeMap::new(),
            found: StudentsByNotice::default(),
        };
        for entry in self.entries() {
            if let Some(&student) = matches.rows.get(&entry.index) {
                filler.fill_row(entry, &class[student]);
            } else if matches.unclaimed.contains(&entry.index) {
                let has_more_time =
                    self.states.get(&entry.index).is_some_and(|state| state.may_still_hand_in);
                if has_more_time && filler.note_stale_grade(entry) {
                    continue;
                }
                let what = "In the gradebook but not in the download, so left alone";
                filler.found.add(what, &self.name(entry), entry.id);
            }
        }
        let Filler { cells, found, .. } = filler;
        let mut notices = [self.notices.clone(), matches.notices.clone()].concat();
        notices.extend(found.notices());

        let count_in = |column| cells.keys().filter(|(_, at)| Some(*at) == column).count();
        let column = self.headings().cell(self.grade);
        let mut about =
            format!("{} in `{column}`", text::count(count_in(Some(self.grade)), "grade"));
        match self.out_of {
            OutOf::Points(all) => about += &format!(", out of {}", points(all.value)),
            OutOf::Unstated => notices
                .push("The gradebook gives no points possible, so scores are unscaled.".to_owned()),
            OutOf::Scale => notices.push(format!(
                "`{column}` is graded on a scale, which takes only its own words, so no grade was filled in. Set the assignment to points and export again, or choose the words from grades.csv."
            )),
        }
        let comments = count_in(self.comment_column());
        if comments > 0 {
            about += &format!(", and {}", text::count(comments, "comment"));
        }
        Filled { content: self.upload(&cells), about, notices }
    }

    /// Scales a score to the gradebook's maximum. Moodle skips any grade above its maximum, so the
    /// score is capped there.
    fn scaled(&self, score: f64, max_score: f64) -> f64 {
        match self.out_of {
            OutOf::Points(all) if self.system == CourseSystem::Moodle && score > max_score => {
                all.value
            }
            OutOf::Points(all) if max_score > 0.0 => rounded(score * all.value / max_score),
            _ => score,
        }
    }

    /// Returns the grade that a row already has, or an empty text.
    pub(super) fn old_grade<'a>(&self, entry: StudentRow<'a>) -> &'a str {
        let cell = entry.row.cell(self.grade);
        match UNGRADED.iter().find_map(|words| cell.strip_prefix(words)) {
            Some(rest) if self.system == CourseSystem::Blackboard => {
                rest.trim_matches([' ', '(', ')'])
            }
            _ if cell == "-" => "",
            _ => cell,
        }
    }

    /// Returns the decimal mark that the file's own numbers use.
    fn decimal_mark(&self) -> &'static str {
        let maximum = match self.out_of {
            OutOf::Points(points) => Some(points),
            OutOf::Unstated | OutOf::Scale => None,
        };
        let grades = self.entries().filter_map(|entry| number::read(entry.row.cell(self.grade)));
        let shown = maximum.into_iter().chain(grades).find_map(|number| number.decimal_mark);
        if shown.map_or(self.sheet.separator == b';', |mark| mark == ',') { "," } else { "." }
    }
}

impl Filler<'_> {
    fn note(&mut self, what: &'static str, person: &Person) {
        self.found.add(what, &person.student, &person.id);
    }

    /// Fills in one row. A comment states the score, so a row whose grade is left alone gets no
    /// comment either.
    fn fill_row(&mut self, entry: StudentRow, person: &Person) {
        let book = self.book;
        if self.history.lacks_last_run
            && let Some(score) = person.earlier_score
        {
            let column = book.headings().cell(book.grade);
            self.history.add(column, entry.id, book.scaled(score, person.max_score));
        }
        let Some(score) = person.score else {
            // The summary already says how many students are unmarked.
            if !self.note_stale_grade(entry) && !person.awaits_marks {
                self.note("No grade was decided, so left alone in the gradebook", person);
            }
            return;
        };
        if book.is_locked(entry) {
            return self.found.add(LOCKED, &book.name(entry), entry.id);
        }
        if matches!(book.out_of, OutOf::Scale) || self.fill_grade(entry, person, score) {
            self.fill_comment(entry, person);
        }
    }

    /// If a row that gets no grade in this run still has a grade that the harness wrote earlier,
    /// adds a notice and returns true.
    fn note_stale_grade(&mut self, entry: StudentRow) -> bool {
        let cell = self.book.old_grade(entry);
        if !number::read(cell).is_some_and(|old| self.is_ours(entry, rounded(old.value))) {
            return false;
        }
        let (student, id) = (self.book.name(entry), entry.id.to_owned());
        self.found.add_with(STALE, &Person { student, id, ..Person::default() }, cell);
        true
    }

    /// Writes the student's grade into their row, if that is allowed. Returns whether the row now
    /// holds the grade that the harness computed.
    fn fill_grade(&mut self, entry: StudentRow, person: &Person, score: f64) -> bool {
        let book = self.book;
        let (cell, new) = (book.old_grade(entry), book.scaled(score, person.max_score));
        let old = number::read(cell).map(|old| rounded(old.value));
        if old.is_none() && cell.contains(char::is_alphabetic) {
            self.note("The gradebook has a word such as EX, so left alone", person);
            return false;
        }
        let may_replace = cell.is_empty()
            || old.is_some_and(|old| self.is_ours(entry, old))
            || self.replace_grades;
        if !cell.is_empty() && old != Some(new) {
            if !may_replace {
                self.found.add_with(KEPT, person, &format!("{cell} and not {}", points(new)));
                return false;
            }
            let what = "A different grade in the gradebook was replaced";
            self.found.add_with(what, person, &format!("{cell} by {}", points(new)));
        }
        // A grade that a person entered is not recorded as the harness's, even if it equals the new
        // grade. Otherwise a later run could replace it.
        if may_replace {
            self.history.add(book.headings().cell(book.grade), entry.id, new);
        }
        if book.system == CourseSystem::Moodle && score > person.max_score {
            self.note(
                "Moodle takes no grade above the maximum, so the maximum was written",
                person,
            );
        }
        self.cells.insert((entry.index, book.grade), points(new).replace('.', self.decimal_mark));
        true
    }

    /// Whether the harness wrote this grade. It did if the history in the results folder has the
    /// grade, or if the row has a comment by the harness that states the same score.
    fn is_ours(&mut self, entry: StudentRow, grade: f64) -> bool {
        let book = self.book;
        if self.history.recognise(book.headings().cell(book.grade), entry.id, grade) {
            return true;
        }
        let stated = book.comment_column().and_then(|at| comment::stated_score(entry.row.cell(at)));
        stated.is_some_and(|(score, max_score)| book.scaled(score, max_score) == grade)
    }

    fn fill_comment(&mut self, entry: StudentRow, person: &Person) {
        let (Some(column), Some(feedback)) = (self.book.comment_column(), &person.feedback) else {
            return;
        };
        let old = entry.row.cell(column);
        if !old.is_empty() && !comment::is_ours(old) {
            return self.note("The gradebook has a person's comment, which was kept", person);
        }
        self.cells.insert((entry.index, column), comment::of(feedback));
        if let Some(format) = self.book.blackboard_column("Feedback Format") {
            self.cells.insert((entry.index, format), "HTML".to_owned());
        }
    }
}
