use rocsmith::catalog::PackageFormat;
use rocsmith::render::Mode;

use crate::support::*;

#[test]
fn every_format_renders() {
    for &format in PackageFormat::ALL {
        for mode in [Mode::Recipe, Mode::FlagsOnly] {
            let recipes = rendered(&plan(format), mode).unwrap_or_else(|error| panic!("{error}"));
            assert!(!recipes[0].files.is_empty());
            for file in recipes.iter().flat_map(|recipe| &recipe.files) {
                println!("=== {}\n{}", file.path, text(&recipes, &file.path));
            }
        }
    }
}
