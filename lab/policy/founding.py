"""Each failure that rocsmith was made to prevent, with the naive flags and with the planned ones."""

import shutil
from pathlib import Path
from typing import Any

from bench import (
    CLANG,
    DEBIAN,
    HIP,
    MAJOR,
    PROGRAMS,
    Word,
    attempt,
    audit,
    expect,
    fails_with,
    flags_of,
    plan,
    project,
    run,
)

PROGRAM = PROGRAMS / "floor.hip"


def _value(text: Any) -> str:
    pieces = [text] if isinstance(text, str) else text
    return "".join(it if isinstance(it, str) else it["value"] for it in pieces)


def _options(planned: Any) -> dict[str, str]:
    return {it["name"]: _value(it["value"]) for it in planned["build"]["stages"][0]["options"]}


def _sanitizers() -> None:
    folder = project("gfx90a gfx1030")
    source = folder / "source"
    shutil.copytree(PROGRAMS, source)
    naive = ["env", "CFLAGS=-fsanitize=address -shared-libasan", "CXX=hipcc", "cmake", "-Bnaive"]
    expect(fails_with("-shared-libasan", *naive, cwd=source), "ASan: naive flags stop gcc")
    plain_target: list[Word] = [CLANG, "-Werror", "-fsanitize=address", *HIP, "-c", PROGRAM]
    expect(fails_with("xnack+", *plain_target), "ASan: a target without xnack+ stops clang")

    unscoped: list[Word] = [CLANG, "-Werror", "-fsanitize=undefined", *HIP, "-c", PROGRAM]
    expect(fails_with("-fsanitize=undefined", *unscoped), "UBSan: an unscoped flag stops clang")

    run("rocsmith", "generate", "mixed", "--distro", DEBIAN, cwd=folder)
    shutil.copy(folder / f"out/{DEBIAN}/mixed/CMakePresets.json", source)
    for variant, runtime, targets in (
        ("asan", "__asan_init", ["gfx1030", "gfx90a:xnack+"]),
        ("host-asan", "__asan_init", ["gfx1030", "gfx90a"]),
        ("ubsan", "__ubsan_handle", ["gfx1030", "gfx90a"]),
        ("debug", "__stack_chk_fail", ["gfx1030", "gfx90a"]),
    ):
        run("cmake", "--preset", f"{DEBIAN}-{variant}", "-B", variant, cwd=source)
        run("cmake", "--build", variant, cwd=source)
        program = source / variant / "program"
        built_for = sorted(audit(program)["gpu_targets"])
        is_instrumented = runtime in run("nm", "-D", program)
        loads = "not found" not in run("ldd", program)
        expect(
            is_instrumented and loads and built_for == targets,
            f"{variant}: C, C++ and Fortran build from the preset, for {built_for}",
        )


def _silent_assembler() -> None:
    wrapper = Path("wrapped").resolve()
    wrapper.mkdir()
    (wrapper / "clang++").write_text(
        f'#!/bin/sh\nexec {CLANG} -fstack-clash-protection -O2 -Wl,-z,now "$@"\n'
    )
    (wrapper / "clang++").chmod(0o755)
    for component in ("rocblas", "hipblaslt"):
        planned = plan(project(), "nixos", "--rocm=7.2.3", component=component)
        [check] = [it for it in planned["build"]["checks"] if it["name"] == "silent-assembler"]
        arguments = [_value(word) for word in check["command"][1:]]
        wrapped, plain = (attempt(clang, *arguments) for clang in (wrapper / "clang++", CLANG))
        expect(
            wrapped[0] and wrapped[1] and plain == (True, ""),
            f"{component}: the check tells a wrapped clang from a silent one",
        )


def _assertions() -> None:
    def gpu_code(*flags: str) -> Any:
        built, _ = attempt(CLANG, *flags, *HIP, "-c", PROGRAM, "-o", "assertions.o")
        return built and audit(Path("assertions.o"))["gpu_text"]

    folder = project()
    for variant, level in (("release", "-O2"), ("debug", "-O0")):
        flags = flags_of(plan(folder, "fedora", f"--variant={variant}"), "cxx")
        without = gpu_code(level, "-g", "-D_GLIBCXX_NO_ASSERTIONS")
        naive = gpu_code(level, "-g", "-Wp,-D_GLIBCXX_ASSERTIONS")
        expect(
            without and naive != without,
            f"assertions at {level}: Fedora's flag breaks or changes the kernel",
        )
        same = gpu_code(*flags) == without
        on_host = "glibcxx_assert_fail" in run("nm", "assertions.o")
        expect(same and on_host, f"assertions at {level}: on for the host, off for the GPU")


def _relocatable_gpu_code() -> None:
    planned = plan(project(flags={"-fgpu-rdc": "both"}), DEBIAN)
    flags, objects = flags_of(planned, "cxx"), ["rdc_kernel.o", "rdc_function.o"]
    for name in objects:
        run(CLANG, *flags, *HIP, "-c", (PROGRAMS / name).with_suffix(".hip"), "-o", name)
    expect(fails_with("__hip_", "g++", *objects, "-lamdhip64"), "RDC: g++ cannot link the objects")
    driver = _options(planned)["CMAKE_CXX_COMPILER"]
    run(driver, *flags, *flags_of(planned, "link"), HIP[-1], *objects, "-o", "rdc")
    expect(audit(Path("rdc"))["gpu_targets"] == ["gfx90a"], "RDC: the planned driver and flags can")


def _old_python() -> None:
    """CMake takes the first python3 on PATH unless it is told."""
    folder = Path("old-python").resolve()
    folder.mkdir()
    (folder / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.21)\nproject(generator NONE)\n"
        "find_program(Python3_EXECUTABLE python3)\n"
        'execute_process(COMMAND ${Python3_EXECUTABLE} -c "import dataclasses" COMMAND_ERROR_IS_FATAL ANY)\n'
    )
    (folder / "python3").write_text(
        "#!/bin/sh\necho \"No module named 'dataclasses'\" >&2; exit 1\n"
    )
    (folder / "python3").chmod(0o755)
    cmake = ["env", f"PATH={folder}:/usr/bin", "cmake", "--fresh", "-Bbuild"]
    expect(
        fails_with("dataclasses", *cmake, cwd=folder),
        "RHEL 8: the default Python stops a generator",
    )
    planned = plan(project(), "rhel8", "--rocm=6.4.3", component="composable-kernel")
    python = Path(_options(planned)["Python3_EXECUTABLE"])
    required = python.name in [need["package"] for need in planned["build_needs"]]
    if not python.exists():
        python.symlink_to("/usr/bin/python3")
    run(*cmake, f"-DPython3_EXECUTABLE={python}", cwd=folder)
    expect(required, f"RHEL 8: {python.name} is required, and handed to CMake")


def _mixed_gpu_families() -> None:
    """composable_kernel compiles a family's sources for every entry of GPU_TARGETS."""
    Path("family.hip").write_text(
        "#include <hip/hip_runtime.h>\ntypedef float four __attribute__((ext_vector_type(4)));\n"
        "__global__ void k(four *x) { *x = __builtin_amdgcn_mfma_f32_4x4x1f32(1, 1, *x, 0, 0, 0); }\n"
    )
    mixed: list[Word] = [CLANG, *HIP, "--offload-arch=gfx1100", "-c", "family.hip"]
    expect(
        fails_with("needs target feature", *mixed),
        "mixed GPUs: one family's source fails for another",
    )
    targets = "gfx1100;gfx90a;gfx942"
    options = _options(
        plan(project(targets), DEBIAN, "--rocm=6.4.3", component="composable-kernel")
    )
    chosen = options.get("GPU_ARCHS") == targets
    expect(chosen, "mixed GPUs: composable_kernel gets GPU_ARCHS, its variable for a mixed list")


def _vendor_layout() -> None:
    folder = Path("layout").resolve()
    folder.mkdir()
    shutil.copy(PROGRAMS / "part.c", folder)
    (folder / "main.c").write_text(
        "int from_c(const int *, int);\nint main(void) { int a = 0; return from_c(&a, 0); }\n"
    )
    (folder / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.21)\nproject(layout C)\nadd_library(part SHARED part.c)\n"
        "add_executable(main main.c)\ntarget_link_libraries(main part)\ninstall(TARGETS part main)\n"
    )
    options = _options(plan(project(), "rhel8"))
    prefix = options["CMAKE_INSTALL_PREFIX"]
    layout = [
        f"-D{name}={value}"
        for name, value in options.items()
        if "INSTALL" in name or "RPATH" in name
    ]
    outcomes = []
    for settings in ([f"-DCMAKE_INSTALL_PREFIX={prefix}"], layout):
        run("cmake", "--fresh", "-Bbuild", *settings, cwd=folder)
        run("cmake", "--build", "build", "--target", "install", cwd=folder)
        outcomes.append(attempt(f"{prefix}/bin/main")[0])
        shutil.rmtree(prefix)
    expect(
        outcomes == [False, True],
        f"RHEL 8: a program in {prefix} finds its library only with our settings",
    )


def all_of_them() -> None:
    """Runs every case."""
    print(f"clang {MAJOR}")
    _assertions()
    _relocatable_gpu_code()
    _sanitizers()
    _vendor_layout()
    _silent_assembler()
    _old_python()
    _mixed_gpu_families()
