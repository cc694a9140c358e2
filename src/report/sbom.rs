//! A bill of materials in CycloneDX 1.6. It has no date or serial number, so its bytes repeat.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::catalog::{Linkage, Use};
use crate::plan::{Archive, Plan};

/// What a package URL must encode.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~')
    .remove(b':');

/// A dependency that has no recipe among the plans.
#[derive(Default)]
struct Outsider<'a> {
    packages: BTreeSet<&'a str>,
    is_only_a_tool: bool,
}

/// The bill for `plans`.
pub fn cyclonedx(plans: &[Plan]) -> Value {
    let recipes: BTreeSet<_> = plans.iter().map(|it| (&it.distro, &it.component)).collect();
    let (mut outsiders, mut dependencies) = (BTreeMap::<_, Outsider>::new(), Vec::new());
    for plan in plans {
        let to_install = plan.packages.iter().flat_map(|package| &package.needs);
        let needs = (plan.build_needs.iter().chain(to_install)).map(|it| {
            (
                &it.id,
                &it.built_by,
                Some(&*it.package),
                it.purpose == Use::Build,
            )
        });
        let ingredients = plan.ingredients.iter().filter(|it| !it.is_bundled);
        let ingredients = ingredients.map(|it| (&it.id, &it.built_by, None, false));
        let mut depends_on = BTreeSet::new();
        for (id, built_by, package, is_tool) in needs.chain(ingredients) {
            let recipe = built_by
                .as_ref()
                .filter(|id| recipes.contains(&(&plan.distro, *id)));
            depends_on.insert(format!("{}/{}", plan.distro, recipe.unwrap_or(id)));
            if recipe.is_none() {
                let known = outsiders.entry((&plan.distro, id)).or_insert(Outsider {
                    is_only_a_tool: true,
                    ..Outsider::default()
                });
                known.packages.extend(package);
                known.is_only_a_tool &= is_tool;
            }
        }
        depends_on.remove(&reference(plan));
        dependencies.push(json!({"ref": reference(plan), "dependsOn": depends_on}));
    }
    let outsiders = outsiders.iter().map(|((distro, id), it)| {
        json!({
            "type": "library",
            "bom-ref": format!("{distro}/{id}"),
            "name": id,
            "scope": if it.is_only_a_tool { "excluded" } else { "required" },
            "properties": it.packages.iter().map(|name| property("package", name)).collect_vec(),
        })
    });
    let tool =
        json!({"type": "application", "name": "rocsmith", "version": env!("CARGO_PKG_VERSION")});
    json!({
        "bomFormat": "CycloneDX",
        "specVersion": "1.6",
        "version": 1,
        "metadata": {"lifecycles": [{"phase": "pre-build"}], "tools": {"components": [tool]}},
        "components": plans.iter().map(recipe).chain(outsiders).collect_vec(),
        "dependencies": dependencies,
    })
}

fn reference(plan: &Plan) -> String {
    format!("{}/{}", plan.distro, plan.component)
}

fn property(name: &str, value: &str) -> Value {
    json!({"name": format!("rocsmith:{name}"), "value": value})
}

fn recipe(plan: &Plan) -> Value {
    let change = |name: &str, reason: &str, diff: String| {
        json!({
            "type": "unofficial",
            "diff": {"text": {"content": diff}},
            "resolves": [{"type": "defect", "name": name, "description": reason}],
        })
    };
    let patches = (plan.patches.iter()).map(|it| {
        change(
            &it.file_name,
            &it.reason,
            String::from_utf8_lossy(&it.bytes).into(),
        )
    });
    let edits = (plan.edits.iter()).map(|it| {
        change(
            &it.name,
            &it.reason,
            format!("{}\n-{}\n+{}\n", it.file, it.find, it.replace),
        )
    });

    let mut properties = vec![
        property("distro", &plan.distro),
        property("source-package", &plan.source_package),
    ];
    properties.extend(plan.packages.iter().map(|it| property("package", &it.name)));
    let compiled_in = plan
        .ingredients
        .iter()
        .filter(|it| it.linkage != Linkage::SharedLibrary);
    properties
        .extend(compiled_in.map(|it| property(&format!("compiled-in:{}", it.linkage), &it.id)));

    let mut entry = source(&plan.archives[0]);
    entry["bom-ref"] = reference(plan).into();
    entry["version"] = json!(plan.version);
    entry["description"] = json!(plan.about.summary);
    entry["licenses"] = json!([{"expression": plan.about.license}]);
    entry["copyright"] = json!(plan.about.copyright);
    entry["pedigree"] = json!({"patches": patches.chain(edits).collect_vec()});
    entry["components"] = plan.archives[1..].iter().map(source).collect();
    entry["properties"] = properties.into();
    entry
}

fn source(archive: &Archive) -> Value {
    let encoded = |text| utf8_percent_encode(text, RESERVED);
    let purl = match &archive.git {
        Some(git) => {
            let folder = (git.subdir != ".").then(|| format!("#{}", git.subdir));
            let repository = git.repository().to_lowercase();
            format!(
                "pkg:github/{repository}@{}{}",
                encoded(&git.tag),
                folder.unwrap_or_default()
            )
        }
        None => format!(
            "pkg:generic/{}?download_url={}",
            archive.component,
            encoded(&archive.url)
        ),
    };
    let hashes = archive
        .sha256
        .iter()
        .map(|it| json!({"alg": "SHA-256", "content": it}));
    let mut entry = json!({
        "type": "library",
        "name": archive.component,
        "purl": purl,
        "hashes": hashes.collect_vec(),
        "externalReferences": [{"type": "source-distribution", "url": archive.url}],
    });
    if let Some(hash) = archive.tree_hash() {
        entry["externalReferences"][0]["comment"] =
            format!("The Nix hash of its tree is {hash}").into();
    }
    entry
}
