//! Finding the sources that one program needs, in a folder that holds several programs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::java;
use super::sources::{CPP, Source, Sources, tokens};

/// Returns the file `main`, the files that it uses, the files that those use, and so on.
pub(super) fn of_file(main: &Path, sources: &Sources) -> Sources {
    let mut needed: Vec<&Source> = sources.files.iter().filter(|it| it.path == main).collect();
    let mut done = 0;
    while let Some(&user) = needed.get(done) {
        for used in used_by(user, &needed, sources) {
            if !needed.iter().any(|known| known.path == used.path) {
                needed.push(used);
            }
        }
        done += 1;
    }
    let paths: HashSet<&PathBuf> = needed.iter().map(|source| &source.path).collect();
    sources.only(|source| paths.contains(&source.path))
}

fn used_by<'a>(user: &Source, needed: &[&Source], sources: &'a Sources) -> Vec<&'a Source> {
    match user.path.extension().and_then(|it| it.to_str()) {
        Some("java") => used_by_java(user, needed, sources),
        Some(extension @ ("py" | "rs")) => {
            let code = user.code();
            let names: HashSet<&str> = tokens(&code).into_iter().collect();
            let module = |name| nearest(user, sources, &format!("{name}.{extension}"));
            names.into_iter().filter_map(module).collect()
        }
        // The files of one folder are one package.
        Some("go") => helpers_beside(user, sources, &["go"]).collect(),
        _ => used_by_c(user, sources),
    }
}

fn used_by_java<'a>(user: &Source, needed: &[&Source], sources: &'a Sources) -> Vec<&'a Source> {
    let code = user.code();
    let mut missing: HashSet<&str> = tokens(&code).into_iter().collect();
    for source in needed {
        for name in java::declared_in(&tokens(&source.code())) {
            missing.remove(name);
        }
    }
    let mut used: Vec<&Source> = sources.with(&["jar"]).collect();
    let namesake = |name: &str| nearest(user, sources, &format!("{name}.java"));
    missing.retain(|name| {
        let beside = namesake(name).filter(|file| file.folder() == user.folder());
        used.extend(beside);
        beside.is_none()
    });
    // A class that is not public may lie in a file of any name.
    for helper in helpers_beside(user, sources, &["java"]) {
        let missing_before = missing.len();
        for name in java::declared_in(&tokens(&helper.code())) {
            missing.remove(name);
        }
        used.extend((missing.len() < missing_before).then_some(helper));
    }
    // Other folders come last, since they may hold another homework's class of the same name.
    used.extend(missing.into_iter().filter_map(namesake));
    used
}

/// Returns the headers that `user` includes, and the files that may define what `user` declares.
fn used_by_c<'a>(user: &Source, sources: &'a Sources) -> Vec<&'a Source> {
    const UNITS: [&str; 5] = ["c", CPP[0], CPP[1], CPP[2], CPP[3]];
    let included = |source: &Source| -> Vec<&'a Source> {
        let lines = source.text.lines().filter(|line| line.contains("#include"));
        let names = lines.filter_map(|line| line.split('"').nth(1)?.rsplit('/').next());
        names
            .filter_map(|name| nearest(source, sources, name))
            .collect()
    };
    let mut used = included(user);
    let mut units = sources.with(&UNITS);
    let is_another_program =
        |it: &Source| it.folder() == user.folder() && it.path != user.path && it.has_main();
    if !user.is(&UNITS) {
        let includes_user = |unit: &Source| included(unit).iter().any(|it| it.path == user.path);
        used.extend(units.filter(|unit| includes_user(unit) && !unit.has_main()));
    } else if user.has_main() && !units.any(is_another_program) {
        // With no other program in the folder, every file there belongs to this program.
        used.extend(helpers_beside(user, sources, &UNITS));
    }
    used
}

/// Returns the files in the folder of `user` that have one of these `extensions`, and have no `main`.
fn helpers_beside<'a>(
    user: &Source,
    sources: &'a Sources,
    extensions: &'a [&str],
) -> impl Iterator<Item = &'a Source> {
    let files = sources.with(extensions);
    files.filter(|it| it.folder() == user.folder() && !it.has_main())
}

/// Returns the file of this `name` whose folder is nearest to the folder of `user`.
fn nearest<'a>(user: &Source, sources: &'a Sources, name: &str) -> Option<&'a Source> {
    let shared_folders = |other: &&Source| {
        let folders = user.folder().iter().zip(other.folder());
        folders.take_while(|(one, other)| one == other).count()
    };
    let namesakes = sources.files.iter().filter(|it| it.path.ends_with(name));
    // Of equally near files, `max_by_key` returns the last, and the shallowest file should win.
    namesakes.rev().max_by_key(shared_folders)
}
