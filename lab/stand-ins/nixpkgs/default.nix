# A strict stand-in for nixpkgs. The lab puts lab.json beside it: the ROCm release, the tarballs
# that it has, and the attributes that are known to exist.
{
  system ? "x86_64-linux",
  config ? { },
  overlays ? [ ],
}:
let
  lib = import ./lib.nix;
  lab = builtins.fromJSON (builtins.readFile ./lab.json);
  inherit (import ./stdenv.nix { inherit lib system; }) makeStdenv shell;

  # The lab lays out, under /opt/stand-ins, those attributes that a build declares.
  standIn =
    pkgs: path:
    let
      name = lib.concatStringsSep "." path;
      inputs = map (it: pkgs.${it}) (lab.attributes.${name} or lab.attributes."rocmPackages.${name}");
    in
    copy name ''
      cp -a /opt/stand-ins/${name} $out && mkdir -p $out/nix-support
      echo ${toString inputs} >$out/nix-support/propagated-build-inputs''
    // {
      version = lab.release;
      propagatedBuildInputs = inputs;
    };
  copy = name: command: {
    type = "derivation";
    inherit (shell name { } command) name outPath drvPath outputName;
  };
  standIns =
    pkgs: above: paths:
    builtins.mapAttrs (
      name: group:
      let
        below = lib.filter (path: path != [ ]) (map builtins.tail group);
      in
      lib.optionalAttrs (lib.elem [ name ] group) (standIn pkgs (above ++ [ name ]))
      // standIns pkgs (above ++ [ name ]) below
    ) (builtins.groupBy lib.head paths);
  known = builtins.partition (path: lib.head path == "rocmPackages") (map (lib.splitString ".") (lib.attrNames lab.attributes));

  overridable =
    make: arguments:
    make arguments
    // {
      override = {
        __functor = _: more: overridable make (arguments // more);
        __functionArgs = builtins.functionArgs make;
      };
    };
  callPackageWith =
    scope: file: given:
    let
      make = if builtins.isFunction file then file else import file;
    in
    overridable make (builtins.intersectAttrs (builtins.functionArgs make) scope // given);
  extend =
    make: overlay: final:
    make final // overlay final (make final);

  makeScope =
    pkgs: make:
    let
      scope = make scope // {
        callPackage = callPackageWith (pkgs // scope);
        overrideScope = overlay: makeScope pkgs (extend make overlay);
      };
    in
    scope;

  clr =
    scope:
    {
      localGpuTargets ? null,
    }:
    standIn scope [ "clr" ]
    // {
      gpuTargets = map (it: "gfx${it}") (
        lib.splitString " " "900 906 908 90a 942 950 1010 1030 1100 1101 1102 1103 1150 1151 1200 1201"
      );
      hipClangPath = "${standIn scope [ "clr" ]}/llvm/bin";
      gpuArchSuffix = lib.optionalString (localGpuTargets != null) "-custom";
    }
    // lib.optionalAttrs (localGpuTargets != null) { inherit localGpuTargets; };

  rocmPackages =
    pkgs:
    let
      scope = makeScope pkgs (
        self:
        standIns (pkgs // self) [ ] (map builtins.tail known.right)
        // {
          stdenv = makeStdenv "clang";
          clr = overridable (clr self) { };
          rocmUpdateScript = { finalAttrs }: [ "update" ];
        }
      );
      narrowedTo =
        localGpuTargets:
        scope.overrideScope (_: prev: { clr = prev.clr.override { inherit localGpuTargets; }; });
    in
    # As in nixpkgs, these are attached afterwards, so `overrideScope` drops them.
    scope
    // lib.genAttrs scope.clr.gpuTargets (target: narrowedTo [ target ])
    // {
      gfx11 = narrowedTo [ "gfx1100" "gfx1101" "gfx1102" "gfx1150" "gfx1151" ];
      recurseForDerivations = true;
    };

  python =
    pkgs: package:
    package
    // {
      interpreter = "${package}/bin/python3";
      sitePackages = "lib/python";
      pkgs = pkgs.python3Packages;
      withPackages =
        choose:
        python pkgs (
          copy "python3-env" ''
            cp -r ${package} $out && chmod -R u+w $out && cd $out/lib/python3*/site-packages
            for it in ${toString (choose pkgs.python3Packages)}; do echo $it/lib/python; done >with.pth''
        );
    };

  base =
    pkgs:
    standIns pkgs [ ] known.wrong
    // import ./fetchers.nix { inherit lib lab shell; }
    // {
      inherit lib;
      stdenv = makeStdenv "gcc";
      gccStdenv = makeStdenv "gcc";
      callPackage = callPackageWith pkgs;
      symlinkJoin =
        { name, paths }:
        copy name "mkdir $out && for it in ${toString paths}; do cp -rsn --no-preserve=mode $it/. $out || :; done";
      python3 = python pkgs (standIn pkgs [ "python3" ]);
      rocmPackages = overridable ({ }: rocmPackages pkgs) { };
    };

  pkgs = builtins.foldl' extend base overlays pkgs;
in
pkgs
