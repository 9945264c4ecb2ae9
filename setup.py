"""Compiles the engine and the translations. All else about the package is in pyproject.toml."""

import os
import runpy
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ENGINE = Path("src/parlour/gomoku/engine")
# Named one by one, so that a file missing from the sdist is an error, not a slow engine.
MODULES = [
    "board.py",
    "budget.py",
    "chains.py",
    "corrections.py",
    "evaluation.py",
    "guesses.py",
    "moves.py",
    "network.pyx",
    "patterns.py",
    "picker.py",
    "proof_table.py",
    "prover.py",
    "search.py",
    "selectivity.py",
    "shortlists.py",
    "solver.py",
    "table.py",
]
TUNE = bool(os.environ.get("PARLOUR_TUNE"))
SANITIZE = bool(os.environ.get("PARLOUR_SANITIZE"))
BUILD = Path("build/sanitized" if SANITIZE else "build/cython")
CHECKS = ["-fsanitize=address,bounds", "-fno-sanitize-recover=all"] if SANITIZE else []
# Python's own -fwrapv makes every array index dearer. Fused arithmetic would round differently
# from one processor to the next, and so change the search.
GCC_FLAGS = ["-O3", "-g0", "-fno-wrapv", "-ffp-contract=off", "-Wno-unused-const-variable"]
MSVC_FLAGS = ["/O2", "/std:c11", "/fp:precise"]
# One wheel serves every Python from 3.11 on, but for the free-threaded ones.
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")


class BuildEngine(build_ext):
    def build_extension(self, module):
        if self.compiler.compiler_type == "msvc":
            module.extra_compile_args = MSVC_FLAGS
        else:
            module.extra_compile_args = [*CHECKS, "-O1", "-g1"] if SANITIZE else GCC_FLAGS
            module.extra_link_args = CHECKS
        super().build_extension(module)


def declare_constants():
    """Write constants.py as a C enum, since Python's numbers cannot be read without the GIL."""
    constants = runpy.run_path(str(ENGINE / "constants.py"))
    names = [name for name in constants if name.isupper()]
    fixed = names[: names.index("CHAIN_EFFORT")] if TUNE else names
    text = "cdef enum:\n" + "".join(f"    {name} = {constants[name]}\n" for name in fixed)
    for name in names[len(fixed) :]:
        # training/tune.py changes these variables between moves.
        text += (
            f'cdef extern from * nogil:\n    "int {name} = {constants[name]};"\n    int {name}\n'
        )
    path = BUILD / "engine_constants.pxd"
    if not path.exists() or path.read_text() != text:
        BUILD.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def extension(file):
    source = ENGINE / file
    if not source.with_suffix(".pxd").exists():
        raise SystemExit(f"{source.with_suffix('.pxd')} is missing")
    return Extension(
        f"parlour.gomoku.engine.{source.stem}",
        [str(source)],
        include_dirs=[str(ENGINE)],
        depends=[str(header) for header in sorted(ENGINE.glob("*.h"))],
        define_macros=[("Py_LIMITED_API", "0x030B0000")] if STABLE_ABI else [],
        # In a clone the files keep their usual names, or those of an older build would hide them.
        py_limited_api=STABLE_ABI and "bdist_wheel" in sys.argv,
    )


def engine_modules():
    """The engine, translated to C. scripts/windows.py compiles it too."""
    declare_constants()
    return cythonize(
        [extension(file) for file in MODULES],
        build_dir=str(BUILD),
        include_path=["src", str(BUILD)],
        compiler_directives={
            "language_level": 3,
            "annotation_typing": False,
            "infer_types": True,
            "boundscheck": False,
            "wraparound": False,
            "cdivision": True,
            "initializedcheck": False,
            "auto_pickle": False,
            "binding": False,
        },
    )


if __name__ == "__main__":
    runpy.run_path("scripts/catalogues.py")["compile_all"]()
    setup(
        ext_modules=engine_modules(),
        cmdclass={"build_ext": BuildEngine},
        options={
            "build_ext": {"parallel": os.cpu_count()},
            "bdist_wheel": {"py_limited_api": "cp311"} if STABLE_ABI else {},
        },
    )
