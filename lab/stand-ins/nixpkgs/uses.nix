# What the rest of nixpkgs does with rocmPackages, and so must still work under our overlay. From
# nixpkgs with ROCm 7.2.3 (Swarsel/nixpkgs at 4aa6836). The result names each use that fails.
overlay:
let
  theirs = (import ./. { }).rocmPackages;
  pkgs = import ./. { overlays = [ overlay ]; };
  scope = pkgs.rocmPackages;

  # These hold for nixpkgs' own packages, which the stand-in does not describe.
  ifOurs = name: holds: !(pkgs.rocsmithPackages ? ${name}) || holds;
  has = name: attribute: ifOurs name (scope.${name} ? ${attribute});
  takes = name: argument: ifOurs name (scope.${name}.override.__functionArgs ? ${argument});

  uses = {
    "clr stays as it is, so that the binary cache serves it" = scope.clr.drvPath == theirs.clr.drvPath;
    "nix-env and Hydra look into the scope" = scope.recurseForDerivations or false;
    "the scope can be overridden" = scope ? override;
    "each GPU has a scope" = scope ? gfx900 && scope ? gfx11;
    "python3Packages.amdsmi passes python" = takes "amdsmi" "python";
    "rpp-cpu passes useCPU" = takes "rpp" "useCPU";
    "hipblas reads rocblas.amdgpu_targets" = has "rocblas" "amdgpu_targets";
    "ck4inductor reads composable_kernel.sourceRoot" = has "composable_kernel" "sourceRoot";
    "torch reads composable_kernel.anyMfmaTarget, which only CDNA has" = ifOurs "composable_kernel" (
      scope.gfx90a.composable_kernel.anyMfmaTarget or false
      && !scope.gfx900.composable_kernel.anyMfmaTarget
    );
  };
in
builtins.filter (use: !uses.${use}) (builtins.attrNames uses)
