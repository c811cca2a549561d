//! The findings on a Life program, in words.

use crate::marking::detectors::{DataRace, RaceSearch};
use crate::marking::findings::{Findings, Races, races};
use crate::marking::grading::requirement::{Requirement, Standing};
use crate::words::wrap;

const UNORDERED: &str =
    "Nothing orders the two: no join, lock, latch or barrier lies between them.";

impl Findings {
    /// Returns the paragraphs that describe the races, or no paragraphs if there is no race.
    pub(super) fn races_in_words(&self, are_boards_right: bool, advice: &str) -> Vec<String> {
        let races = match &self.races {
            Races::Seen(races) => races,
            Races::SpoiltByDelays => {
                let what = "It gave a wrong board when its threads were held up for a moment.";
                return vec![wrap(&format!("{what} {advice}"))];
            }
            _ => return Vec::new(),
        };
        let heading = match are_boards_right {
            true => "Every board was right, but the program has a data race.",
            false => "The program has a data race.",
        };
        let listed = races::listed(races, DataRace::in_words);
        vec![format!("{heading}\n{listed}\n{UNORDERED}"), wrap(advice)]
    }

    /// Returns a sentence on how we looked for races, if we looked and found no race.
    pub(super) fn no_race_in_words(&self) -> Option<&'static str> {
        let Races::NoneFound(search) = self.races else {
            return None;
        };
        Some(match search {
            RaceSearch::Accesses => "It was watched as it ran, and no data race was seen.",
            RaceSearch::Delays => {
                "It was watched in a search by delays: we paused its threads at many moments, and \
                 the pauses caused no wrong board and showed no lost update. In Python we cannot \
                 watch every read and write."
            }
            RaceSearch::Compiler => "It has no data race, since it is Rust with no `unsafe`.",
        })
    }

    /// Returns the words after "it is serial:".
    fn why_serial(&self) -> Option<&'static str> {
        let threads = self.threads.as_ref().ok().filter(|it| it.is_serial())?;
        Some(match threads.most {
            0 => "no thread but the first did any work",
            _ => {
                "each thread or task was joined before the next began, and the first thread only \
                 waited"
            }
        })
    }

    pub(super) fn serial_in_words(&self) -> Option<String> {
        let advice = match self.threads.as_ref().ok()?.most {
            0 => "",
            _ => " Start them all in one loop, and wait for them in another.",
        };
        Some(wrap(&format!(
            "No two threads ever shared the work: {}.{advice}",
            self.why_serial()?
        )))
    }

    /// Returns the findings as short clauses, for a line of a class's report.
    pub(super) fn in_clauses(&self) -> Vec<String> {
        let mut clauses = Vec::new();
        if let Some(race) = self.data_races().first() {
            let [one, other] = race.lines();
            clauses.push(format!("{one} and {other} race on {}", race.variable));
        } else if self.has_a_race() {
            clauses.push("holding its threads up spoilt a board".to_owned());
        }
        clauses.extend(self.why_serial().map(|why| format!("it is serial: {why}")));
        clauses.extend(self.standstill.in_clauses());
        clauses
    }

    /// Returns the text of Gradescope's test for this `requirement`.
    pub(super) fn verdict_on(&self, requirement: Requirement, advice: &str) -> String {
        match (requirement, self.standing(requirement)) {
            (_, Standing::Unchecked(why)) => wrap(&format!(
                "This test awaits a marker. The grader could not check it, since {why}."
            )),
            (Requirement::RaceFree, Standing::Met) => {
                wrap(self.no_race_in_words().unwrap_or_default())
            }
            (Requirement::RaceFree, Standing::Failed) => {
                self.races_in_words(false, advice).join("\n\n")
            }
            (Requirement::Parallel, Standing::Met) => "Its threads shared the work.".to_owned(),
            (Requirement::Parallel, Standing::Failed) => self.serial_in_words().unwrap_or_default(),
        }
    }
}
