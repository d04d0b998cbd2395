//! The files under `BESTFIRST_DATA`.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

/// Each file of this kind in the data folder or below it, with its name.
pub fn files(extension: &str) -> Vec<(String, PathBuf)> {
    let mut folders: Vec<PathBuf> =
        std::env::var_os("BESTFIRST_DATA").into_iter().map(PathBuf::from).collect();
    let mut files = Vec::new();
    while let Some(folder) = folders.pop() {
        let entries =
            folder.read_dir().unwrap_or_else(|cause| panic!("{}: {cause}", folder.display()));
        for entry in entries.map(Result::unwrap) {
            let path = entry.path();
            if entry.file_type().unwrap().is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|own| own == extension) {
                files.push((path.file_stem().unwrap().to_string_lossy().into_owned(), path));
            }
        }
    }
    files.sort();
    files
}

pub fn read<T, E: std::fmt::Display>(
    path: &Path,
    reader: impl FnOnce(BufReader<File>) -> Result<T, E>,
) -> T {
    let file = File::open(path).unwrap_or_else(|cause| panic!("{}: {cause}", path.display()));
    reader(BufReader::new(file)).unwrap_or_else(|cause| panic!("{}: {cause}", path.display()))
}

/// At most `count` items, from all parts of the list.
pub fn sample<T: Copy>(items: &[T], count: usize) -> Vec<T> {
    items.iter().copied().step_by(items.len().div_ceil(count).max(1)).collect()
}
