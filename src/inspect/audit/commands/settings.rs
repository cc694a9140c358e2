//! What a gcc or clang command line sets, and which of two flags wins.

use itertools::Itertools;

/// Options with one value, of which the last counts. Others, such as `-fsanitize=`, add up.
const SINGLE_VALUED: [&str; 9] = [
    "-fcf-protection",
    "-mbranch-protection",
    "-ftrivial-auto-var-init",
    "-fzero-call-used-regs",
    "-fstrict-flex-arrays",
    "-fuse-ld",
    "-mtls-dialect",
    "-mcode-object-version",
    "-march",
];

/// Flags that set one thing under different names, weakest first. The first switches it off.
const LADDERS: [&[&str]; 7] = [
    &[
        "-fno-stack-protector",
        "-fstack-protector-explicit",
        "-fstack-protector",
        "-fstack-protector-strong",
        "-fstack-protector-all",
    ],
    &[
        "-U_FORTIFY_SOURCE",
        "-D_FORTIFY_SOURCE=0",
        "-D_FORTIFY_SOURCE=1",
        "-D_FORTIFY_SOURCE=2",
        "-D_FORTIFY_SOURCE=3",
    ],
    &["-Wl,-z,norelro", "-Wl,-z,relro"],
    &["-Wl,-z,lazy", "-Wl,-z,now"],
    &["-Wl,-z,execstack", "-Wl,-z,noexecstack"],
    &["-Wl,--disable-new-dtags", "-Wl,--enable-new-dtags"],
    &["-no-pie", "-pie"],
];

/// The half of a HIP compile that a flag is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Host,
    Device,
}

/// One option, in one spelling: `-Wl,-z,relro,-z,now` is two, and `-D X` is `-DX=1`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Setting {
    pub flag: String,
    /// `None` for both.
    pub side: Option<Side>,
    /// What it sets. Of the settings with one key, the last counts.
    key: String,
    /// Its place on a ladder, or 0 and 1 for off and on where any "on" will do.
    strength: Option<usize>,
}

impl Setting {
    fn new(flag: String, side: Option<Side>) -> Self {
        let flag = match flag.as_str() {
            "-fcf-protection" => "-fcf-protection=full".into(),
            _ if flag.starts_with("-D") && !flag.contains('=') => flag + "=1",
            _ => flag,
        };
        let (key, strength) = classify(&flag);
        Self {
            flag,
            side,
            key,
            strength,
        }
    }

    pub fn reaches(&self, side: Side) -> bool {
        self.side.is_none_or(|own| own == side)
    }

    /// Whether this setting, of the same key, gives at least what `planned` does.
    fn keeps(&self, planned: &Self) -> bool {
        match (self.strength, planned.strength) {
            (Some(own), Some(0)) => own == 0,
            (Some(own), Some(wanted)) => own >= wanted,
            _ => self.flag == planned.flag,
        }
    }
}

fn classify(flag: &str) -> (String, Option<usize>) {
    for ladder in LADDERS {
        if let Some(step) = ladder.iter().position(|&step| step == flag) {
            return (ladder[0].into(), Some(step));
        }
    }
    let switch = |key: &str, on: bool| (key.to_owned(), Some(usize::from(on)));
    let name = flag.split('=').next().unwrap_or(flag);
    let positive = match flag.split_at_checked(2) {
        Some(("-D" | "-U", _)) => return (format!("-D{}", &name[2..]), None),
        Some(("-O", level)) => return switch("-O", level != "0"),
        Some(("-g", "" | "0" | "1" | "2" | "3")) => return switch("-g", flag != "-g0"),
        _ if SINGLE_VALUED.contains(&name) => return (name.into(), None),
        Some((family @ ("-f" | "-m" | "-W"), rest)) => {
            format!("{family}{}", rest.strip_prefix("no-").unwrap_or(rest))
        }
        _ => return (flag.into(), None),
    };
    match positive.as_str() {
        "-fpic" | "-fPIC" | "-fpie" | "-fPIE" => switch("-fPIC", positive == flag),
        key => switch(key, positive == flag),
    }
}

/// A command line's settings, in the order in which they take effect.
#[derive(Debug, Default)]
pub struct Settings(Vec<Setting>);

impl Settings {
    pub fn parse<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        // The driver hands `-Wp,` options on after its own `-D` and `-U`, wherever they stand.
        let (mut direct, mut preprocessor, mut linker) = (Vec::new(), Vec::new(), Vec::new());
        let mut words = words.into_iter();
        while let Some(mut word) = words.next() {
            let side = match word {
                "-Xarch_host" => Some(Side::Host),
                "-Xarch_device" => Some(Side::Device),
                _ => None,
            };
            let mut next = || words.next().unwrap_or_default();
            if side.is_some() {
                word = next();
            }
            if let Some(list) = word.strip_prefix("-Wp,") {
                preprocessor.extend(list.split(',').map(|it| Setting::new(it.into(), side)));
            } else if let Some(list) = word.strip_prefix("-Wl,") {
                linker.extend(list.split(','));
            } else {
                match word {
                    "-Xlinker" => linker.push(next()),
                    "-z" => linker.extend([word, next()]),
                    "-D" | "-U" => direct.push(Setting::new([word, next()].concat(), side)),
                    "-Xclang" | "-mllvm" | "--param" | "-Xassembler" | "-Xoffload-linker" => {
                        direct.push(Setting::new([word, next()].join(" "), side));
                    }
                    _ => direct.push(Setting::new(word.into(), side)),
                }
            }
        }
        let linker = linker.into_iter().batching(|words| {
            let word = words.next()?;
            let flag = match word.strip_prefix("-z") {
                Some("") => format!("-Wl,-z,{}", words.next()?),
                Some(keyword) => format!("-Wl,-z,{keyword}"),
                None => format!("-Wl,{word}"),
            };
            Some(Setting::new(flag, None))
        });
        Self(
            direct
                .into_iter()
                .chain(preprocessor)
                .chain(linker)
                .collect(),
        )
    }

    fn last(&self, key: &str, side: Side) -> Option<&Setting> {
        self.0.iter().rfind(|it| it.key == key && it.reaches(side))
    }

    /// The settings that are in effect on one side.
    pub fn effective(&self, side: Side) -> impl Iterator<Item = &Setting> {
        let is_last = move |it: &&Setting| {
            let last = self.last(&it.key, side);
            last.is_some_and(|last| std::ptr::eq(*it, last))
        };
        self.0.iter().filter(is_last)
    }

    /// Whether `planned` is among the settings for this side, whatever follows it.
    pub fn contains(&self, planned: &Setting, side: Side) -> bool {
        (self.0.iter()).any(|it| it.flag == planned.flag && it.reaches(side))
    }

    /// What takes away the effect of `planned`, if anything does.
    pub fn undoing(&self, planned: &Setting, side: Side) -> Option<&str> {
        let last = self.last(&planned.key, side)?;
        if !last.keeps(planned) {
            return Some(&last.flag);
        }
        let later = |flags: &[&str]| {
            let mut tail = self
                .0
                .iter()
                .rev()
                .take_while(|it| !std::ptr::eq(*it, last));
            tail.find(|it| it.reaches(side) && flags.contains(&it.flag.as_str()))
        };
        let culprit = match planned.flag.split_once('=')? {
            // glibc fortifies only optimised code.
            ("-D_FORTIFY_SOURCE", level) if level != "0" => match self.last("-O", side) {
                None => return Some("the lack of -O"),
                level => level.filter(|it| it.strength == Some(0)),
            },
            ("-Werror", warning) => {
                let group = warning.split('-').next().unwrap_or(warning);
                let silencers = [format!("-Wno-{warning}"), format!("-Wno-{group}")];
                (self.last("-w", side)).or(later(&[&silencers[0], &silencers[1]]))
            }
            ("-fsanitize", _) => later(&["-fno-sanitize=all"]),
            _ => None,
        };
        culprit.map(|it| it.flag.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What becomes of the last of `planned` on the CPU side of `line`.
    fn fate(planned: &str, line: &str) -> String {
        let [planned, line] = [planned, line].map(|words| Settings::parse(words.split(' ')));
        let setting = planned.effective(Side::Host).last().unwrap();
        match line.contains(setting, Side::Host) {
            true => line.undoing(setting, Side::Host).unwrap_or("kept").into(),
            false => "missing".into(),
        }
    }

    #[test]
    fn a_later_flag_undoes_a_planned_one_only_by_weakening_it() {
        for (planned, later, expected) in [
            ("-fstack-protector-strong", "-fstack-protector-all", "kept"),
            (
                "-fstack-protector-strong",
                "-fstack-protector",
                "-fstack-protector",
            ),
            (
                "-fstack-protector-strong",
                "-Xarch_device -fno-stack-protector",
                "kept",
            ),
            ("-fcf-protection", "-fcf-protection=full", "kept"),
            (
                "-fcf-protection",
                "-fcf-protection=none",
                "-fcf-protection=none",
            ),
            (
                "-fno-omit-frame-pointer",
                "-fomit-frame-pointer",
                "-fomit-frame-pointer",
            ),
            ("-fsanitize=address", "-fsanitize=undefined", "kept"),
            (
                "-fsanitize=address",
                "-fno-sanitize=all",
                "-fno-sanitize=all",
            ),
            ("-O2", "-O3", "kept"),
            ("-O2", "-O0", "-O0"),
            ("-fPIE", "-fPIC", "kept"),
            ("-D_FORTIFY_SOURCE=2", "-O1 -D_FORTIFY_SOURCE=3", "kept"),
            (
                "-D_FORTIFY_SOURCE=3",
                "-O2 -D_FORTIFY_SOURCE=2",
                "-D_FORTIFY_SOURCE=2",
            ),
            ("-D_FORTIFY_SOURCE=3", "-O2 -O0", "-O0"),
            ("-D_FORTIFY_SOURCE=3", "-g", "the lack of -O"),
            (
                "-D_GLIBCXX_ASSERTIONS",
                "-U _GLIBCXX_ASSERTIONS",
                "-U_GLIBCXX_ASSERTIONS",
            ),
            ("-Wp,-D_GLIBCXX_ASSERTIONS", "-U_GLIBCXX_ASSERTIONS", "kept"),
            ("-Werror=format-security", "-Wno-error", "kept"),
            (
                "-Werror=format-security",
                "-Wno-format-security",
                "-Wno-format-security",
            ),
            ("-Werror=format-security", "-w", "-w"),
            (
                "-Wl,-z,relro,-z,now",
                "-Xlinker -z -Xlinker lazy",
                "-Wl,-z,lazy",
            ),
        ] {
            assert_eq!(
                fate(planned, &format!("{planned} {later}")),
                expected,
                "{planned} {later}"
            );
        }
    }

    #[test]
    fn a_flag_counts_in_any_spelling_but_only_on_its_side() {
        for (planned, line, expected) in [
            ("-Wl,-z,now", "-z now", "kept"),
            ("-Wl,-z,now", "-Wl,-z -Wl,now", "kept"),
            ("-Wl,-z,now", "-Wl,-znow", "kept"),
            ("-Xarch_host -Wp,-UA,-DA", "-D A=1", "kept"),
            (
                "-Werror=format-security",
                "-Wno-format -Werror=format-security",
                "kept",
            ),
            ("-fwrapv", "-Xarch_device -fwrapv", "missing"),
        ] {
            assert_eq!(fate(planned, line), expected, "{line}");
        }
    }
}
