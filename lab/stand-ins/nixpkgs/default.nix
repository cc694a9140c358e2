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
  standIn = path: {
    type = "derivation";
    inherit (shell (lib.concatStringsSep "-" path) { } "cp -a /opt/stand-ins/${lib.concatStringsSep "." path} $out")
      name outPath drvPath outputName
      ;
    version = lab.release;
  };
  standIns =
    above: paths:
    builtins.mapAttrs (
      name: group:
      let
        below = lib.filter (path: path != [ ]) (map builtins.tail group);
      in
      lib.optionalAttrs (lib.elem [ name ] group) (standIn (above ++ [ name ]))
      // standIns (above ++ [ name ]) below
    ) (builtins.groupBy lib.head paths);
  known = builtins.partition (path: lib.head path == "rocmPackages") (map (lib.splitString ".") lab.names);

  overridable =
    make: arguments: make arguments // { override = more: overridable make (arguments // more); };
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
    {
      localGpuTargets ? null,
    }:
    standIn [ "clr" ]
    // {
      # Short, to keep builds cheap.
      gpuTargets = [ "gfx1030" "gfx1100" ];
      hipClangPath = "${standIn [ "clr" ]}/llvm/bin";
      gpuArchSuffix = lib.optionalString (localGpuTargets != null) "-custom";
    }
    // lib.optionalAttrs (localGpuTargets != null) { inherit localGpuTargets; };

  rocmPackages =
    pkgs:
    let
      scope = makeScope pkgs (
        _:
        standIns [ ] (map builtins.tail known.right)
        // {
          stdenv = makeStdenv "clang";
          clr = overridable clr { };
          rocmUpdateScript = { finalAttrs }: [ "update" ];
        }
      );
      narrowedTo =
        target:
        scope.overrideScope (_: prev: { clr = prev.clr.override { localGpuTargets = [ target ]; }; });
    in
    # As in nixpkgs, these are attached afterwards, so `overrideScope` drops them.
    scope // lib.genAttrs [ "gfx90a" "gfx1100" ] narrowedTo;

  base =
    pkgs:
    standIns [ ] known.wrong
    // import ./fetchers.nix { inherit lib lab shell; }
    // {
      inherit lib;
      stdenv = makeStdenv "gcc";
      gccStdenv = makeStdenv "gcc";
      callPackage = callPackageWith pkgs;
      python3 = standIn [ "python3" ] // { interpreter = "${standIn [ "python3" ]}/bin/python3"; };
      rocmPackages = rocmPackages pkgs;
    };

  pkgs = builtins.foldl' extend base overlays pkgs;
in
pkgs
