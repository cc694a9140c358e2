//! The one judge of protections: what a gcc or clang command line really gives, after spelling,
//! order and optimisation level. The plan, `policy`, `diff` and `audit` all ask here.

use itertools::Itertools;

use crate::catalog::*;

/// One option in its plain spelling: `-Wl,-z,relro,-z,now` is two, and `-D X` is `-DX=1`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LineSetting {
    /// The option.
    pub flag: String,
    /// The passes of a HIP compile that it reaches.
    pub scope: Scope,
}

impl LineSetting {
    fn new(flag: &str, scope: Scope) -> Self {
        const SYNONYMS: [(&str, &str); 6] = [
            ("--define-macro=", "-D"),
            ("--undefine-macro=", "-U"),
            ("--optimize=", "-O"),
            ("--config ", "--config="),
            ("--static", "-static"),
            ("--no-warnings", "-w"),
        ];
        let synonym =
            |(long, short): &(&str, &str)| Some([short, flag.strip_prefix(long)?].concat());
        let flag = SYNONYMS
            .iter()
            .find_map(synonym)
            .or_else(|| as_one_word(flag))
            .unwrap_or_else(|| flag.to_owned());
        let flag = match flag.as_str() {
            "-fcf-protection" => "-fcf-protection=full".to_owned(),
            _ if flag.starts_with("-D") && !flag.contains(['=', '*']) => flag + "=1",
            _ => flag,
        };
        Self { flag, scope }
    }

    /// Whether the passes of `side` get it.
    pub fn reaches(&self, side: Scope) -> bool {
        self.scope == Scope::Both || self.scope == side
    }

    /// Whether it does anything on a line that only links.
    pub fn acts_at_link(&self) -> bool {
        let of_compiles = ["-D", "-U", "-O", "-f", "-m", "-W", "-w"];
        self.flag.starts_with("-Wl,")
            || !of_compiles.iter().any(|start| self.flag.starts_with(start))
    }
}

/// A command line's settings, in the order in which they take effect.
#[derive(Debug, Clone, Default)]
pub struct CommandLine(pub Vec<LineSetting>);

impl CommandLine {
    /// Reads the words of a command line.
    pub fn parse<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        // The driver hands `-Wp,` options on after its own `-D` and `-U`, wherever they stand.
        let (mut direct, mut preprocessor, mut linker) = (Vec::new(), Vec::new(), Vec::new());
        for flag in group_flags(words) {
            let scoped = flag
                .split_once(' ')
                .and_then(|(word, rest)| Some((Scope::of_word(word)?, rest)));
            let (scope, flag) = scoped.unwrap_or((Scope::Both, &flag));
            let handed_on =
                |starts: [&str; 2]| starts.iter().find_map(|start| flag.strip_prefix(start));
            if let Some(list) = handed_on(["-Wp,", "-Xpreprocessor "]) {
                let flags = group_flags(list.split(','));
                preprocessor.extend(flags.map(|flag| LineSetting::new(&flag, scope)));
            } else if let Some(list) =
                handed_on(["-Wl,", "-Xlinker "]).or(flag.starts_with("-z").then_some(flag))
            {
                linker.extend(list.split([',', ' ']).map(str::to_owned));
            } else {
                direct.push(LineSetting::new(flag, scope));
            }
        }
        let linker = linker.into_iter().batching(|words| {
            let word = words.next()?;
            let flag = match word.strip_prefix("-z") {
                Some("") => format!("-Wl,-z,{}", words.next()?),
                Some(keyword) => format!("-Wl,-z,{keyword}"),
                None => format!("-Wl,{word}"),
            };
            Some(LineSetting::new(&flag, Scope::Both))
        });
        Self(
            direct
                .into_iter()
                .chain(preprocessor)
                .chain(linker)
                .collect(),
        )
    }

    /// What holds for the product of a compile with this line, and a link with it and then `link`.
    pub fn linked_with(mut self, link: &Self) -> Self {
        self.0
            .extend(link.0.iter().filter(|it| it.acts_at_link()).cloned());
        self.0.sort_by_key(|it| it.flag.starts_with("-Wl,"));
        self
    }

    fn for_the_cpu(&self) -> impl DoubleEndedIterator<Item = &str> {
        let settings = self.0.iter().filter(|it| it.reaches(Scope::Host));
        settings.map(|it| it.flag.as_str())
    }
}

/// Whether a command line gives a protection.
#[derive(Debug, Clone, PartialEq)]
pub struct Verdict {
    /// Whether the CPU code has it.
    pub is_on: bool,
    /// The flag that decides that, or the lack of one; `None` for the compiler's default.
    pub because: Option<String>,
}

impl Verdict {
    /// The strength of a protection that is on, where its flag ends in a number.
    pub fn level(&self) -> Option<u32> {
        let flag = self.because.as_ref().filter(|_| self.is_on)?;
        flag.rsplit_once('=')?.1.parse().ok()
    }
}

/// Patterns in their plain spelling.
#[derive(Debug, Default)]
struct Patterns(Vec<String>);

impl Patterns {
    /// Of a flag with several settings, the last is what it is for.
    fn new(flags: &Flags) -> Self {
        let last = |flag: &String| CommandLine::parse(flag.split(' ')).0.pop();
        Self(flags.iter().filter_map(last).map(|it| it.flag).collect())
    }

    fn match_with(&self, flag: &str) -> bool {
        self.0.iter().any(|pattern| flag_matches(pattern, flag))
    }
}

/// Something that the last flag about it turns on or off.
#[derive(Debug, Default)]
struct Switch {
    on: Patterns,
    off: Patterns,
}

impl Switch {
    fn new(on: &Flags, off: &Flags) -> Self {
        Self {
            on: Patterns::new(on),
            off: Patterns::new(off),
        }
    }

    fn is_about(&self, flag: &str) -> bool {
        self.on.match_with(flag) || self.off.match_with(flag)
    }

    fn verdict(&self, line: &CommandLine, by_default: bool) -> Verdict {
        let last = line.for_the_cpu().rfind(|flag| self.is_about(flag));
        Verdict {
            is_on: last.map_or(by_default, |flag| !self.off.match_with(flag)),
            because: last.map(str::to_owned),
        }
    }
}

#[derive(Debug)]
struct Criteria {
    protection: Written<Protection>,
    own: Switch,
    defeated_by: Patterns,
    requires: Vec<(Switch, bool)>,
}

/// The catalog's protections, ready to be told from command lines.
#[derive(Debug, Default)]
pub struct Judge(Map<String, Criteria>);

impl Judge {
    /// The judge of a catalog's protections.
    pub fn new(catalog: &Catalog) -> Self {
        let criteria = |protection: &Written<Protection>| Criteria {
            own: Switch::new(&protection.on, &protection.off),
            defeated_by: Patterns::new(&protection.defeated_by),
            requires: (protection.requires.iter())
                .map(|it| (Switch::new(&it.on, &it.off), it.by_default))
                .collect(),
            protection: protection.clone(),
        };
        let all = catalog.tables.protections.iter();
        Self(all.map(|(id, it)| (id.to_string(), criteria(it))).collect())
    }

    /// Every protection, with its id.
    pub fn protections(&self) -> impl Iterator<Item = (&str, &Protection)> {
        self.0.iter().map(|(id, it)| (id.as_str(), &*it.protection))
    }

    /// One protection, which must be the catalog's.
    pub fn protection(&self, id: &str) -> &Protection {
        &self.0[id].protection
    }

    /// Whether `line` gives the protection `id`. `by_default` is what the compiler does with no flag.
    pub fn verdict(&self, id: &str, line: &CommandLine, by_default: bool) -> Verdict {
        let criteria = &self.0[id];
        let off = |because: String| Verdict {
            is_on: false,
            because: Some(because),
        };
        if let Some(flag) = line
            .for_the_cpu()
            .find(|flag| criteria.defeated_by.match_with(flag))
        {
            return off(flag.to_owned());
        }
        let verdict = criteria.own.verdict(line, by_default);
        for (required, by_default) in criteria.requires.iter().filter(|_| verdict.is_on) {
            let Verdict { is_on, because } = required.verdict(line, *by_default);
            if !is_on {
                let wanted = required
                    .on
                    .0
                    .iter()
                    .map(|it| it.trim_end_matches('*'))
                    .join(" or ");
                return off(because.unwrap_or_else(|| format!("the lack of {wanted}")));
            }
        }
        verdict
    }

    /// The flag of `line` that takes the protection `id` away from a build that had it.
    pub fn taken_away_by(&self, id: &str, line: &CommandLine) -> Option<String> {
        let Verdict { is_on, because } = self.verdict(id, line, true);
        because.filter(|flag| !is_on && line.for_the_cpu().contains(flag.as_str()))
    }

    /// Whether `flag` is one of those that turn the protection `id` on.
    pub fn turns_on(&self, id: &str, flag: &str) -> bool {
        let line = CommandLine::parse(flag.split(' '));
        self.0[id].own.verdict(&line, false).is_on
    }

    /// Whether a flag of `line` that only the CPU pass gets turns the protection `id` on.
    pub fn is_on_for_the_host_only(&self, id: &str, line: &CommandLine) -> bool {
        let mut scoped = line.0.iter().filter(|it| it.scope == Scope::Host);
        scoped.any(|it| self.0[id].own.on.match_with(&it.flag))
    }

    /// Whether `flag` turns the protection `id` on or off.
    pub fn is_about(&self, id: &str, flag: &str) -> bool {
        let (criteria, line) = (&self.0[id], CommandLine::parse(flag.split(' ')));
        line.for_the_cpu().any(|it| criteria.own.is_about(it))
            || self.taken_away_by(id, &line).is_some()
    }
}
