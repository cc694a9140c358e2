//! The difference between two sets of generated files.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;

use crate::format::Recipe;
use crate::output::diff_between;

/// A unified diff, with paths from the top of the output folder.
pub fn patch(old: &[Recipe], new: &[Recipe]) -> String {
    let (old, new) = (files(old), files(new));
    let paths = old.keys().merge(new.keys()).dedup().collect_vec();
    let difference =
        |path: &&String| diff_between(path, old.get(*path).copied(), new.get(*path).copied());
    paths.par_iter().map(difference).collect()
}

fn files(recipes: &[Recipe]) -> BTreeMap<String, &[u8]> {
    let mut files = BTreeMap::new();
    for recipe in recipes {
        for file in &recipe.files {
            let folder = [&recipe.stack_folder].into_iter().chain(&recipe.component);
            files.insert(folder.chain([&file.path]).join("/"), &file.bytes[..]);
        }
    }
    files
}
