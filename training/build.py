"""Compiles samples.pyx and planes.pyx for this processor."""

import contextlib
import runpy
from pathlib import Path

from Cython.Build import cythonize
from filelock import FileLock
from setuptools import Extension, setup

ROOT = Path(__file__).parents[1]
# Sums may be reordered, so that they vectorise.
FLAGS = ["-O3", "-g0", "-march=native", "-fopenmp-simd", "-fno-wrapv", "-fno-math-errno"]
FLAGS += ["-fno-tree-slp-vectorize"]  # It would turn the look-ups of rows into slow gathers.
FLAGS += ["-fassociative-math", "-ffinite-math-only", "-fno-signed-zeros", "-fno-trapping-math"]


def build() -> None:
    """Does nothing if the modules are up to date. Several processes may call it at once."""
    extensions = [
        Extension(
            f"training.{name}",
            [f"training/{name}.pyx"],
            include_dirs=["training", "src/parlour/gomoku/engine"],
            depends=["training/passes.h", "training/forward.h", "training/backward.h"],
            extra_compile_args=FLAGS,
        )
        for name in ("samples", "planes")
    ]
    with contextlib.chdir(ROOT), FileLock(ROOT / "build" / "training.lock"):
        runpy.run_path("setup.py")["declare_constants"]()  # It writes them to build/cython.
        paths = [".", "src", "build/cython"]
        modules = cythonize(extensions, build_dir="build/cython", include_path=paths, quiet=True)
        setup(script_args=["-q", "build_ext", "--build-lib", "."], ext_modules=modules)
