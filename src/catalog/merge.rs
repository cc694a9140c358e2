//! Decides the conditions of one component's layers on one distro, and merges those that hold.

use std::ops::Deref;
use std::sync::Arc;

use itertools::Itertools;

use super::component::{Component, ComponentLayer};
use super::condition::{Situation, allows};
use super::contents::{Catalog, same_name};
use super::distro::{Distro, DistroLayer};
use super::error::{Error, Result, fault};
use super::layer::{Mergeable, Named};
use super::origin::Origin;
use super::package::{OwnPackage, SwitchSettings};
use super::profile::Profile;
use super::release::KnownRelease;
use super::version::Version;
use super::vocabulary::{PackageFormat, Toolchain};
use super::written::Written;

/// A distro, before any condition is decided.
pub struct KnownDistro<'a> {
    /// Its id, and then those of the distros that it extends.
    pub lineage: Vec<&'a str>,
    /// The recipe format.
    pub format: PackageFormat,
    /// The install prefix, as it was written.
    pub prefix: Option<&'a Written<String>>,
    /// That of a stack with a suffix.
    pub suffixed_prefix: Option<&'a Written<String>>,
    /// The files, the most general first.
    pub layers: Vec<&'a Written<DistroLayer>>,
}

/// One component on one distro at one release, with plain values.
pub struct ConfiguredComponent {
    /// What conditions are held against.
    pub situation: Situation,
    /// The component's release.
    pub release: Arc<KnownRelease>,
    /// The compilers.
    pub compilers: Toolchain,
    /// The major version of the HIP clang.
    pub llvm: Version,
    /// The distro's settings, as they hold for this component.
    pub distro: Distro,
    /// Whether some setting holds only for the selected architecture.
    pub depends_on_arch: bool,
    /// Whether rocsmith has a profile of it.
    pub is_built_in: bool,
    /// The keys that the user set for this component by name, each with the start of its layer.
    pub keys_by_name: Vec<(&'static str, Origin)>,
    settings: Component,
}

impl Deref for ConfiguredComponent {
    type Target = Component;
    fn deref(&self) -> &Component {
        &self.settings
    }
}

/// A layer that holds, and whether it is about the component by name.
type Matching<'a> = Vec<(&'a Written<ComponentLayer>, bool)>;

fn add_matching<'a>(
    found: &mut Matching<'a>,
    layers: impl IntoIterator<Item = &'a Written<ComponentLayer>>,
    (now, by_name): (&Situation, bool),
) {
    for layer in layers {
        let when = layer.when.as_deref();
        if when.is_none_or(|when| when.holds(now)) {
            let by_name = by_name || when.is_some_and(|when| when.component.is_some());
            found.push((layer, by_name));
            add_matching(found, &layer.cases, (now, by_name));
        }
    }
}

/// Merges layers. Unlike other entries, one of `packages` keeps the keys that a later one leaves out.
fn merged(layers: &Matching) -> Component {
    let layers = layers.iter().map(|(layer, _)| &***layer);
    let mut settings = Component::of(layers.clone());
    let mut packages = Named::<OwnPackage>::default();
    for (name, entry) in layers.flat_map(|it| &it.packages).flat_map(Named::entries) {
        let entry = match (entry, packages.get(name)) {
            (Some(later), Some(earlier)) => Some(Written::new(later.over(earlier), later.origin())),
            _ => entry.clone(),
        };
        packages.edit().insert(name.clone(), entry);
    }
    settings.packages = packages;
    without_idle_switches(settings)
}

/// A project that removes `test_option` also removes the built-in switch for the tests, with its packages.
fn without_idle_switches(mut settings: Component) -> Component {
    let is_idle = |switch: &Written<SwitchSettings>| {
        switch.builds_tests && !switch.is_project() && settings.test_option.is_none()
    };
    let idle = settings.switches.iter().filter(|(_, it)| is_idle(it));
    for name in idle.map(|(name, _)| name.clone()).collect_vec() {
        let is_its_own = |it: &Written<OwnPackage>| it.switch.as_ref() == Some(&name);
        (settings.packages.edit()).retain(|_, it| !it.as_ref().is_some_and(is_its_own));
        settings.switches.edit().shift_remove(&name);
    }
    settings
}

fn matching_distro<'a>(
    layers: impl IntoIterator<Item = &'a Written<DistroLayer>>,
    now: &Situation,
) -> Vec<&'a DistroLayer> {
    let mut found = Vec::new();
    for layer in layers {
        if layer.when.as_ref().is_none_or(|when| when.holds(now)) {
            found.push(&**layer);
            found.extend(matching_distro(&layer.cases, now));
        }
    }
    found
}

impl Catalog {
    /// The distro `id`, with those that it extends.
    pub fn distro(&self, id: &str) -> Result<KnownDistro<'_>> {
        let (mut lineage, mut layers) = (Vec::new(), Vec::new());
        let mut next = Some(self.distro_id(id)?);
        while let Some(id) = next {
            lineage.push(id);
            let own = self.distros[id].iter().map(Profile::layer);
            layers.splice(0..0, own.clone());
            let parent = own.rev().find_map(|it| it.extends.as_ref());
            let find = |name: &String| match self.distros.keys().find(|id| same_name(id, name)) {
                Some(id) if lineage.contains(&id.as_str()) => {
                    let path = lineage.join(" -> ");
                    Err(fault!("`extends` forms a cycle: {path} -> {id}"))
                }
                Some(id) => Ok(id.as_str()),
                None => Err(Error::unknown("distro", name, self.distro_ids())),
            };
            next = parent.map(|name| name.read(find)).transpose()?;
        }
        let Some(format) = layers.iter().rev().find_map(|it| it.format) else {
            let fault = fault!("the distro `{id}` has no `format`");
            let last = layers[layers.len() - 1].origin();
            return Err(fault.help("give it one, or `extends: DISTRO`").at(last));
        };
        Ok(KnownDistro {
            prefix: layers.iter().rev().find_map(|it| it.prefix.as_ref()),
            suffixed_prefix: (layers.iter().rev()).find_map(|it| it.suffixed_prefix.as_ref()),
            lineage,
            format,
            layers,
        })
    }

    /// The components that some layer may make `part_of` another on `distro`.
    pub fn possible_stages<'a>(&'a self, distro: &KnownDistro<'a>) -> Vec<&'a str> {
        let has_part_of = |layer: &&Written<ComponentLayer>| {
            let mut cases = ComponentLayer::with_cases(layer).into_iter();
            cases.any(|it| it.part_of.is_some())
        };
        let distros = distro.layers.iter().copied();
        let general = Vec::from_iter(self.general_layers(distros.clone()).filter(has_part_of));
        let distros = distros.flat_map(DistroLayer::with_cases).collect_vec();
        let may_be = |id: &&str| {
            let of_distro = distros.iter().flat_map(|it| it.components.get(id));
            let mut by_name = self.own_layers(id).chain(of_distro);
            (general.iter()).any(|it| it.when.iter().all(|when| allows(&when.component, *id)))
                || by_name.any(|it| has_part_of(&it))
        };
        self.component_ids().filter(may_be).collect()
    }

    /// The release that the project pins a component to.
    pub fn pinned_release(&self, id: &str) -> Result<Option<KnownRelease>> {
        let pin = self.own_layers(id).rev().find_map(|it| it.rocm.as_ref());
        (pin.map(|pin| pin.read(|version| self.release(version)))).transpose()
    }

    /// Merges the layers of the component `id` at `release`, in a stack that `whole` describes.
    pub fn configure(
        &self,
        (id, release): (&str, Arc<KnownRelease>),
        (distro, stack): (&KnownDistro, &KnownRelease),
        whole: &Situation,
    ) -> Result<ConfiguredComponent> {
        let kinds = self.kinds_of(id)?;
        let mut now = Situation {
            component: id.to_owned(),
            kinds: kinds.iter().map(|(name, _)| name.to_string()).collect(),
            ..whole.clone()
        };
        let decide = |now: &mut Situation| {
            now.rocm = stack.profile.clone();
            let distro = matching_distro(distro.layers.iter().copied(), now);
            let stated = distro.iter().rev().find_map(|it| it.llvm.as_ref());
            let llvm = stated.and_then(Option::as_deref).or(stack.llvm.as_ref());
            let version = &stack.version;
            let llvm = llvm.ok_or_else(|| fault!("the release {version} has no `llvm`"))?;
            (now.rocm, now.llvm) = (release.profile.clone(), Some(llvm.clone()));
            Ok::<_, Error>((self.matching_layers(&kinds, &distro, now), distro, llvm))
        };
        // Conditions may ask for the toolchain, which is itself a setting, so a first round finds it.
        let mut first_round = decide(&mut now)?.0.into_iter().rev();
        let stated = first_round.find_map(|(it, _)| it.toolchain.as_ref());
        let compilers = *(stated.and_then(Option::as_deref)).unwrap_or(&Toolchain::None);
        now.toolchain = Some(compilers);
        let (layers, distro, llvm) = decide(&mut now)?;

        let mut conditions = layers.iter().flat_map(|(layer, _)| &layer.when);
        let named = (layers.iter()).filter(|(layer, by_name)| *by_name && layer.is_project());
        let keys = named.flat_map(|(layer, _)| {
            let only_removes = |value: &dyn Mergeable| {
                value.mentions().iter().map(|it| it.1).all_equal_value() == Ok(true)
            };
            let stated = layer.keys().filter(move |(_, value)| !only_removes(*value));
            stated.map(|(key, _)| (key, layer.origin().clone()))
        });
        Ok(ConfiguredComponent {
            depends_on_arch: conditions.any(|when| when.arch.is_some()),
            keys_by_name: keys.collect_vec(),
            is_built_in: self.components[id].iter().any(|it| !it.file.is_project),
            settings: merged(&layers),
            distro: Distro::of(distro),
            llvm: llvm.clone(),
            situation: now,
            release,
            compilers,
        })
    }

    /// The one order of precedence among a component's layers, the weakest first.
    fn matching_layers<'a>(
        &'a self,
        kinds: &[(&str, &'a Written<ComponentLayer>)],
        distro: &[&'a DistroLayer],
        now: &Situation,
    ) -> Matching<'a> {
        let id = now.component.as_str();
        let files = self.components[id].iter().map(Profile::layer);
        let (own_files, built_in): (Vec<_>, Vec<_>) = files.partition(|it| it.is_project());
        let of_distro = distro.iter().flat_map(|it| it.components.get(id));
        let (of_own_distro, of_distro): (Vec<_>, Vec<_>) =
            of_distro.partition(|it| it.is_project());
        let defaults = distro.iter().flat_map(|it| &it.defaults);

        let (mut layers, general, by_name) = (Vec::new(), (now, false), (now, true));
        add_matching(&mut layers, kinds.iter().map(|(_, it)| *it), general);
        add_matching(&mut layers, defaults, general);
        add_matching(&mut layers, built_in, by_name);
        add_matching(&mut layers, &self.shared_cases, general);
        add_matching(&mut layers, of_distro, by_name);
        add_matching(&mut layers, own_files, by_name);
        add_matching(&mut layers, of_own_distro, by_name);
        add_matching(&mut layers, &self.project.defaults, general);
        add_matching(&mut layers, self.project.components.get(id), by_name);
        layers
    }
}

impl ConfiguredComponent {
    /// The component's id.
    pub fn id(&self) -> &str {
        &self.situation.component
    }

    /// Whether the component's release has it.
    pub fn is_in_release(&self) -> bool {
        (self.releases.as_ref()).is_none_or(|range| range.contains(&self.release.profile))
    }

    /// Whether it installs machine code.
    pub fn has_binaries(&self) -> bool {
        let is_compiled = self.compilers != Toolchain::None;
        self.binaries.as_ref().map_or(is_compiled, |it| **it)
    }

    /// Whether its build needs `id`.
    pub fn builds_on(&self, id: &str) -> bool {
        (self.needs.get(id)).is_some_and(|uses| uses.iter().any(|it| it.is_at_build_time()))
    }

    /// Why the distro cannot have it.
    pub fn unavailable_because(&self) -> Option<String> {
        let stated = self.unavailable.as_deref().filter(|why| !why.is_empty());
        let too_old = self.min_versions.iter().find_map(|(id, lowest)| {
            let known = self.needs.get(id).and(self.distro.versions.get(id))?;
            (known.is_before(lowest) && self.supplier().is_none())
                .then(|| format!("it needs {id} {lowest} or later, and the distro has {known}"))
        });
        stated.cloned().or(too_old)
    }

    /// Why the stack lacks this component altogether.
    pub fn missing_because(&self) -> Option<String> {
        match &self.releases {
            Some(releases) if !self.is_in_release() => Some(format!(
                "ROCm {} does not have it (its releases: {releases})",
                self.release.version
            )),
            _ => self.unavailable_because(),
        }
    }

    /// Who supplies it, if no recipe of ours does.
    pub fn supplier(&self) -> Option<&str> {
        let supplier = self.supplied_by.as_ref().map(|who| who.as_str());
        supplier.filter(|who| !who.is_empty())
    }

    /// The main component of the recipe that builds this one.
    pub fn built_by(&self) -> Option<&str> {
        let main = self.part_of.as_ref().map_or(self.id(), |id| id.as_str());
        self.supplier().is_none().then_some(main)
    }
}
