//! The closed sets of words that profiles, plans and the command line share.

macro_rules! vocabulary {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$about])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema, clap::ValueEnum)]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $word)] #[value(name = $word)] $variant,)*
        }

        impl $name {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The word as it is written.
            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $word,)* }
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                self.as_str()
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}

vocabulary! {
    /// A kind of recipe.
    PackageFormat {
        /// A spec file
        Rpm = "rpm",
        /// A `debian/` folder
        Deb = "deb",
        /// A Nix derivation
        Nix = "nix",
    }
}

vocabulary! {
    /// How recipes are arranged in the output folder.
    Layout {
        /// OUT/DISTRO/COMPONENT/, with CMake presets
        Tree = "tree",
        /// Only recipes and patches, into existing clones at OUT/SOURCE_PACKAGE/, or at OUT itself
        DistGit = "dist-git",
    }
}

vocabulary! {
    /// A CPU architecture.
    Arch {
        /// 64-bit x86
        X86_64 = "x86_64",
        /// 64-bit Arm
        Aarch64 = "aarch64",
    }
}

vocabulary! {
    /// How much hardening a recipe asks for.
    Hardening {
        /// All that the distro asks for
        Distro = "distro",
        /// That, raised to the same floor on every distro
        Full = "full",
    }
}

vocabulary! {
    /// A way to build.
    Variant {
        /// What recipes build
        Release = "release",
        /// No optimisation
        Debug = "debug",
        /// AddressSanitizer on the CPU, and on GPUs that can have it
        Asan = "asan",
        /// AddressSanitizer on the CPU
        HostAsan = "host-asan",
        /// UndefinedBehaviorSanitizer on the CPU
        Ubsan = "ubsan",
    }
}

vocabulary! {
    /// Who supplies the compiler and runtime on a distro that has no ROCm of its own.
    Base {
        /// AMD's packages
        Vendor = "vendor",
        /// Our own recipes
        Own = "self",
    }
}

vocabulary! {
    /// The compilers that build a component.
    Toolchain {
        /// Nothing is compiled
        None = "none",
        /// The distro's gcc
        Host = "host",
        /// The HIP clang
        Hip = "hip",
    }
}

vocabulary! {
    /// A compiler family.
    Compiler {
        /// gcc, g++ and gfortran
        Gcc = "gcc",
        /// clang and the drivers around it
        Clang = "clang",
    }
}

vocabulary! {
    /// A compiled language, or the link step.
    Language {
        /// C
        C = "c",
        /// C++, which the HIP toolchain may also compile for GPUs
        Cxx = "cxx",
        /// CMake's HIP language
        Hip = "hip",
        /// Fortran
        Fortran = "fortran",
        /// Assembly for the CPU
        Asm = "asm",
        /// The link step
        Link = "link",
    }
}

impl Language {
    /// The environment variable that CMake takes the flags from.
    pub fn flags_variable(self) -> &'static str {
        match self {
            Self::C => "CFLAGS",
            Self::Cxx => "CXXFLAGS",
            Self::Hip => "HIPFLAGS",
            Self::Fortran => "FFLAGS",
            Self::Asm => "ASMFLAGS",
            Self::Link => "LDFLAGS",
        }
    }

    /// The CMake option that chooses the compiler.
    pub fn compiler_option(self) -> Option<&'static str> {
        match self {
            Self::C => Some("CMAKE_C_COMPILER"),
            Self::Cxx => Some("CMAKE_CXX_COMPILER"),
            Self::Hip => Some("CMAKE_HIP_COMPILER"),
            Self::Fortran => Some("CMAKE_Fortran_COMPILER"),
            Self::Asm => Some("CMAKE_ASM_COMPILER"),
            Self::Link => None,
        }
    }
}

vocabulary! {
    /// Which passes of a HIP compile a flag reaches.
    Scope {
        /// The CPU and GPU passes
        Both = "both",
        /// The CPU pass
        Host = "host",
        /// The GPU passes
        Device = "device",
    }
}

impl Scope {
    /// The word that limits the next flag to these passes.
    pub fn word(self) -> Option<&'static str> {
        match self {
            Self::Both => None,
            Self::Host => Some("-Xarch_host"),
            Self::Device => Some("-Xarch_device"),
        }
    }

    /// The scope that `word` gives the next flag.
    pub fn of_word(word: &str) -> Option<Self> {
        (Self::ALL.iter().copied()).find(|scope| scope.word() == Some(word))
    }
}

vocabulary! {
    /// What a component does with one flag.
    FlagChoice {
        /// Add it for the CPU and GPU passes
        Both = "both",
        /// Add it for the CPU pass
        Host = "host",
        /// Add it for the GPU passes
        Device = "device",
        /// Take it out
        Drop = "drop",
    }
}

vocabulary! {
    /// What a dependency is needed for.
    Use {
        /// A tool or CMake module that the build runs
        Build = "build",
        /// A library or headers that the build uses
        Link = "link",
        /// As `link`, and users of our headers or CMake package need it too
        Public = "public",
        /// A program or library that is needed at run time
        Run = "run",
        /// Headers for kernels that are compiled at run time
        Jit = "jit",
        /// Only the tests use it
        Test = "test",
    }
}

impl Use {
    /// Whether the dependency must be installed for the build.
    pub fn is_at_build_time(self) -> bool {
        matches!(self, Self::Build | Self::Link | Self::Public)
    }
}

vocabulary! {
    /// How a dependency's code reaches its users. All but a shared library is compiled in.
    Linkage {
        /// It is loaded at run time
        SharedLibrary = "shared-library",
        /// They include it
        Headers = "headers",
        /// They link it in
        StaticLibraries = "static-libraries",
        /// The compiler links it into GPU code
        Bitcode = "bitcode",
        /// It writes their GPU code
        GeneratedKernels = "generated-kernels",
        /// Their build reads its source
        Source = "source",
    }
}

vocabulary! {
    /// Which package an installed file goes to.
    FileUse {
        /// With the shared library
        Runtime = "runtime",
        /// With the headers
        Devel = "devel",
        /// With the programs
        Tools = "tools",
        /// Into no package
        Drop = "drop",
    }
}

vocabulary! {
    /// A CMake generator.
    Generator {
        /// Ninja
        Ninja = "ninja",
        /// Make
        Make = "make",
    }
}

vocabulary! {
    /// A point of a recipe that takes the user's own lines.
    Hook {
        /// Among the spec's tags
        RpmPreamble = "rpm.preamble",
        /// At the end of `%prep`
        RpmPrep = "rpm.prep",
        /// In `%build`, before CMake runs
        RpmBeforeConfigure = "rpm.before_configure",
        /// At the end of `%build`
        RpmBuild = "rpm.build",
        /// At the end of `%install`
        RpmInstall = "rpm.install",
        /// In the first package's `%files`
        RpmFiles = "rpm.files",
        /// Before `%changelog`, for whole sections
        RpmSections = "rpm.sections",
        /// In the source stanza of `debian/control`
        DebSource = "deb.source",
        /// At the end of `debian/control`, for whole stanzas
        DebPackages = "deb.packages",
        /// Makefile recipe lines before CMake runs
        DebBeforeConfigure = "deb.before_configure",
        /// Makefile recipe lines after the install into `debian/tmp`
        DebInstall = "deb.install",
        /// At the end of `debian/rules`
        DebRules = "deb.rules",
        /// Among the function's arguments
        NixArguments = "nix.arguments",
        /// At the end of `postPatch`
        NixPatch = "nix.patch",
        /// In `preConfigure`
        NixBeforeConfigure = "nix.before_configure",
        /// In `postInstall`
        NixInstall = "nix.install",
        /// Among the derivation's attributes
        NixAttributes = "nix.attributes",
    }
}

impl Hook {
    /// The point that a key of `hooks` names, without its `/label`.
    pub fn point_of(key: &str) -> &str {
        key.split_once('/').map_or(key, |(point, _)| point)
    }
}
