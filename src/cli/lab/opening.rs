//! Finding the lab that the command line names: by its name, its number or its file.

use std::path::Path;

use crate::cli::{Failure, input};
use crate::format::text::decode;
use crate::labs::language::suggestion;
use crate::labs::{self, Lab, ProgramLab, own_cell};
use crate::words::wrap;

pub(super) fn open(given: &Path, is_fixed: bool) -> Result<Lab, Failure> {
    let word = given.to_string_lossy();
    let number: Option<usize> = word.parse().ok();
    let is_it =
        |&(place, name): &(usize, &str)| number == Some(place) || name.eq_ignore_ascii_case(&word);
    let names: Vec<&str> = labs::all()
        .map(|entry| entry.name())
        .chain([own_cell::NAME])
        .collect();
    if let Some((place, _)) = (1..).zip(names.iter().copied()).find(is_it) {
        let entry = labs::all().nth(place - 1);
        let own_cell = || {
            Failure::Usage(
                "that lab has options of its own; run `threadlife lab own-cell`".to_owned(),
            )
        };
        return entry.map(|entry| entry.open(is_fixed)).ok_or_else(own_cell);
    }
    if word.contains(['.', '/', '\\']) || input::is_dash(given) || given.exists() {
        return open_file(given, is_fixed);
    }
    let advice = match suggestion(&word, names.iter().copied()) {
        Some(meant) => format!("did you mean {meant}?"),
        None => format!("give a number from 1 to {}, or a name.", names.len()),
    };
    let problem = format!(
        "there is no lab or file called '{}'; {advice}",
        input::name(given)
    );
    Err(Failure::Usage(format!(
        "{problem}\n{}",
        wrap(&format!("The labs are {}.", names.join(", ")))
    )))
}

fn open_file(path: &Path, is_fixed: bool) -> Result<Lab, Failure> {
    let name = input::name(path);
    let text = input::read(path).and_then(decode);
    let text = text.map_err(|error| Failure::Usage(format!("{name}: {error}")))?;
    let lab = ProgramLab::from_file(&path.to_string_lossy(), &text, is_fixed);
    let lab = lab.map_err(|bad| Failure::Usage(bad.errors.with_source(&name, &bad.text)))?;
    if is_fixed && !lab.has_fix() {
        return Err(Failure::Usage(format!(
            "{name} holds no fix, so leave out --fixed; a fix's lines begin with `//+ ` or end with ` //-`"
        )));
    }
    Ok(Lab::of_program(lab))
}
