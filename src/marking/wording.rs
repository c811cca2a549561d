//! The sentences that describe one marked answer.

use std::fmt;

use super::marker::{Marked, Reasons};
use super::mistakes::{Diagnosis, Suspect};
use crate::format::panels::{self, Panel};
use crate::words::{plural, sentence, wrap};

impl Marked {
    pub fn verdict(&self) -> String {
        let after = plural(self.generations, "generation");
        let Some(wrong) = self.wrong_cells() else {
            let (given, right) = (self.given.size(), self.right.size());
            return format!("wrong size: the grid is {given}, and the start is {right}");
        };
        match self.given.differences(&self.right).next() {
            Some(first) => format!(
                "wrong in {} after {after}, the first at {first}",
                plural(wrong as u64, "cell")
            ),
            None => format!("right after {after}"),
        }
    }

    /// Returns the reasons and remarks as one line, which is empty if there is nothing to add to the
    /// verdict.
    pub fn detail(&self, reasons: &Reasons) -> String {
        let mut parts = Vec::from_iter(reasons.first_wrong.map(first_wrong));
        let fits = &reasons.diagnosis.fits;
        if self.is_right() {
            if reasons.diagnosis.names().contains(&"unchanged") {
                parts
                    .push("but a program that only prints its start would be right too".to_owned());
            }
        } else if fits.is_empty() {
            parts.push(reasons.diagnosis.none_fits("it"));
            parts.extend(reasons.that_step());
            parts.extend(reasons.symptoms.clone());
        } else {
            parts.push(reasons.diagnosis.summary());
        }
        parts.extend(self.remarks.clone());
        parts.join("; ")
    }

    /// Returns the reasons, remarks and pictures as a page, to print below the verdict.
    pub fn page(&self, reasons: &Reasons) -> String {
        let mut paragraphs = Vec::from_iter(self.remarks.iter().map(|it| format!("Note: {it}.")));
        paragraphs.extend(reasons.first_wrong.map(|it| sentence(&first_wrong(it))));
        if self.is_right() {
            paragraphs.extend(reasons.weakness().filter(|_| reasons.first_wrong.is_none()));
        } else if reasons.diagnosis.fits.is_empty() {
            paragraphs.extend(self.without_a_name(reasons));
        } else {
            paragraphs.push(reasons.diagnosis.explanation("this output"));
        }
        paragraphs.extend(untried(&reasons.diagnosis));
        let mut page = wrap(&paragraphs.join("\n"));
        for picture in [reasons.neighbourhood.clone(), self.comparison()]
            .into_iter()
            .flatten()
        {
            page += &format!("\n\n{picture}");
        }
        page
    }

    fn without_a_name(&self, reasons: &Reasons) -> Vec<String> {
        let mut lines = vec![sentence(&reasons.diagnosis.none_fits("it"))];
        lines.extend(reasons.that_step().as_deref().map(sentence));
        lines.extend(reasons.symptoms.iter().map(|symptom| sentence(symptom)));
        if self.generations > 1 && self.sequence.is_none() {
            lines.push("Print every generation, or try 1, to see where it goes wrong.".to_owned());
        }
        lines
    }

    fn comparison(&self) -> Option<String> {
        self.wrong_cells()?;
        let panels = [
            Panel::board("expected", &self.right),
            Panel::marked("answer", &self.given, &self.right),
        ];
        panels::comparison(&panels, &self.given, &self.right, &[])
    }
}

impl Reasons {
    /// Returns a paragraph that says which mistakes a right answer fails to rule out.
    pub fn weakness(&self) -> Option<String> {
        let names = self.diagnosis.names();
        if names.is_empty() {
            let all_were_tried = self.diagnosis.untried.is_empty();
            return all_were_tried
                .then(|| "This start would have shown each classic mistake.".to_owned());
        }
        let mut text = format!(
            "A right answer does not rule out every mistake. These would give the same board: \
             {}.",
            names.join(", ")
        );
        let mut fits = self.diagnosis.fits.iter();
        if let Some(fit) = fits.find(|fit| fit.mistake.name == "wrong-rule") {
            text += &format!(" The same board comes from {}.", fit.variant.what);
        }
        if names.contains(&"unchanged") {
            text += " Even a program that only prints its start would pass.";
        }
        Some(text)
    }

    pub fn is_weak(&self) -> bool {
        !self.diagnosis.fits.is_empty()
    }

    pub fn mistakes(&self) -> String {
        self.diagnosis.names().join(" ")
    }

    fn that_step(&self) -> Option<String> {
        let fit = self.of_that_step.fits.first()?;
        Some(format!("that generation alone looks like {fit}"))
    }
}

impl Diagnosis {
    /// Returns one line that names and describes each mistake that fits.
    pub fn summary(&self) -> String {
        let named: Vec<String> = self.fits.iter().map(Suspect::to_string).collect();
        named.join(", or ")
    }

    pub fn none_fits(&self, output: &str) -> String {
        match self.untried[..] {
            [] => format!("no classic mistake gives {output}"),
            _ => format!("no classic mistake that could be tried gives {output}"),
        }
    }

    /// Returns the mistakes that fit, with their advice. `output` is a phrase such as "this output".
    pub fn explanation(&self, output: &str) -> String {
        let mut text = match self.fits.len() {
            1 => format!("This mistake gives exactly {output}:"),
            _ => format!("Each of these mistakes gives exactly {output}:"),
        };
        for fit in &self.fits {
            text += &format!("\n  {fit}\n    {}", sentence(fit.mistake.advice));
        }
        text
    }
}

impl fmt::Display for Suspect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.mistake.name, self.variant.what)
    }
}

fn first_wrong(generation: u64) -> String {
    format!("the first wrong generation is {generation}")
}

pub(super) fn untried(diagnosis: &Diagnosis) -> Option<String> {
    let names = diagnosis.untried.join(", ");
    let advice = "A smaller board or count lets every mistake be tried.";
    (!names.is_empty())
        .then(|| format!("These mistakes would take too long to check: {names}. {advice}"))
}
