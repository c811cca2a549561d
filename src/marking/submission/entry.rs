//! A file or a folder that was handed in. A `FolderEntry` is listed and copied in the same way, whether
//! it lies on the disk or inside a zip.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use walkdir::WalkDir;

use super::kinds::is_document;
use crate::format::reader::extension;
use crate::marking::sandbox::copying::{
    Copier, CopyError, PrivateFolder, is_clutter, is_folder_in_zip, names_in_zip,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EntryKind {
    File,
    Zip,
    Folder,
    Link,
}

#[derive(Clone)]
pub(super) struct FolderEntry {
    pub name: String,
    pub kind: EntryKind,
    /// The path on the disk, or the path inside `archive` for an entry of a zip.
    pub path: PathBuf,
    archive: Option<Arc<Archive>>,
}

/// A zip whose names have been read.
struct Archive {
    path: PathBuf,
    /// Sorted, so that the names below one folder lie together.
    names: Vec<PathBuf>,
    /// The temporary folder that holds this zip, if the zip was taken out of another zip.
    _folder: Option<PrivateFolder>,
}

impl EntryKind {
    fn of_file(path: &Path) -> EntryKind {
        match extension(path).as_str() {
            "zip" => EntryKind::Zip,
            _ => EntryKind::File,
        }
    }
}

impl FolderEntry {
    /// Returns the entry at a path that the user gave. This is the only place where a link is followed.
    pub fn at(path: &Path) -> FolderEntry {
        let kind = match path.is_dir() {
            true => EntryKind::Folder,
            false => EntryKind::of_file(path),
        };
        FolderEntry::new(path.to_owned(), kind, None)
    }

    fn new(path: PathBuf, kind: EntryKind, archive: Option<Arc<Archive>>) -> FolderEntry {
        let name = path.file_name().unwrap_or_default();
        // A name that is not UTF-8 is escaped, so that two such students still have different names.
        let name = match name.to_str() {
            Some(name) => name.to_owned(),
            None => name.as_encoded_bytes().escape_ascii().to_string(),
        };
        FolderEntry {
            name,
            kind,
            path,
            archive,
        }
    }

    pub fn is_folder_or_zip(&self) -> bool {
        matches!(self.kind, EntryKind::Folder | EntryKind::Zip)
    }

    /// Lists this folder or zip by name, without its hidden files.
    pub fn entries(&self) -> io::Result<Vec<FolderEntry>> {
        let mut entries = match (self.kind, &self.archive) {
            (EntryKind::Zip, _) => entries_in_zip(&self.open()?, Path::new("")),
            (_, Some(archive)) => entries_in_zip(archive, &self.path),
            (_, None) => entries_on_disk(&self.path)?,
        };
        entries.retain(|entry| !is_hidden(entry.name.as_ref()));
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(entries)
    }

    fn open(&self) -> io::Result<Arc<Archive>> {
        let mut path = self.path.clone();
        let mut folder = None;
        if self.archive.is_some() {
            path = folder.insert(PrivateFolder::new()?).path.join("inner.zip");
            self.copy(&mut Copier::default(), &path, |_| false)?;
        }
        let mut names = names_in_zip(&path)?;
        names.sort();
        Ok(Arc::new(Archive {
            path,
            names,
            _folder: folder,
        }))
    }

    /// Returns `false` for a document, and for a folder that holds nothing but documents.
    pub fn may_hold_program(&self) -> bool {
        match (self.kind, &self.archive) {
            (EntryKind::Zip | EntryKind::Link, _) => true,
            (EntryKind::File, _) => !is_document(&self.path),
            (EntryKind::Folder, Some(archive)) => {
                let mut names = archive.names_below(&self.path);
                names.any(|name| may_be_program_in_zip(name))
            }
            (EntryKind::Folder, None) => {
                let inside = WalkDir::new(&self.path).min_depth(1).into_iter();
                let mut inside = inside.filter_entry(|it| !is_hidden(it.file_name()));
                inside.any(|found| match found {
                    Ok(found) => !found.file_type().is_dir() && !is_document(found.path()),
                    // The error is reported later, when the folder is copied.
                    Err(_) => true,
                })
            }
        }
    }

    /// Copies the entry to `to`. On the disk, the folders that `skips` picks are left out.
    pub fn copy(
        &self,
        copier: &mut Copier,
        to: &Path,
        skips: impl Fn(&Path) -> bool,
    ) -> Result<(), CopyError> {
        match &self.archive {
            Some(archive) => copier.unzip(&archive.path, &self.path, to),
            None => copier.copy(&self.path, to, skips),
        }
    }
}

impl Archive {
    fn names_below<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        let first = self.names.partition_point(|name| name.as_path() < folder);
        let from_first = self.names[first..].iter();
        from_first.take_while(move |name| name.starts_with(folder))
    }
}

pub(super) fn may_be_program_in_zip(name: &Path) -> bool {
    !is_folder_in_zip(name) && !is_document(name) && !name.iter().any(is_hidden)
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || is_clutter(Path::new(name))
}

fn entries_on_disk(folder: &Path) -> io::Result<Vec<FolderEntry>> {
    let mut entries = Vec::new();
    for found in fs::read_dir(folder)? {
        let found = found?;
        let kind = match found.file_type()? {
            kind if kind.is_symlink() => EntryKind::Link,
            kind if kind.is_dir() => EntryKind::Folder,
            _ => EntryKind::of_file(&found.path()),
        };
        entries.push(FolderEntry::new(found.path(), kind, None));
    }
    Ok(entries)
}

/// Lists one `folder` of a zip. A zip need not list its folders, so we find them from the files' paths.
fn entries_in_zip(archive: &Arc<Archive>, folder: &Path) -> Vec<FolderEntry> {
    let depth = folder.components().count();
    let mut kinds = BTreeMap::new();
    for name in archive.names_below(folder) {
        let mut below = name.components().skip(depth);
        if let Some(Component::Normal(first)) = below.next() {
            let kind = match below.next().is_some() || is_folder_in_zip(name) {
                true => EntryKind::Folder,
                false => EntryKind::of_file(name),
            };
            kinds.insert(first, kind);
        }
    }
    let entry = |(name, kind)| FolderEntry::new(folder.join(name), kind, Some(Arc::clone(archive)));
    kinds.into_iter().map(entry).collect()
}
