"""Compiles samples.pyx for this processor."""

from Cython.Build import cythonize
from setuptools import Extension, setup

# Sums may be reordered, so that they vectorise.
FLAGS = ["-O3", "-g0", "-march=native", "-fopenmp-simd", "-fno-wrapv", "-fno-math-errno"]
FLAGS += ["-fno-tree-slp-vectorize"]  # It would turn the look-ups of rows into slow gathers.
FLAGS += ["-fassociative-math", "-ffinite-math-only", "-fno-signed-zeros", "-fno-trapping-math"]


def build() -> None:
    extension = Extension(
        "training.samples",
        ["training/samples.pyx"],
        include_dirs=["training", "src/parlour/gomoku/engine"],
        depends=["training/passes.h", "training/forward.h", "training/backward.h"],
        extra_compile_args=FLAGS,
    )
    # The engine's build leaves its constants in build/cython.
    modules = cythonize(
        [extension], build_dir="build/cython", include_path=["src", "build/cython"], quiet=True
    )
    setup(script_args=["-q", "build_ext", "--build-lib", "."], ext_modules=modules)
