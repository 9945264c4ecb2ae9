"""Compiles samples.pyx for this processor."""

from Cython.Build import cythonize
from setuptools import Extension, setup

# Sums may be reordered, so that they vectorise.
FLAGS = ["-O3", "-g0", "-march=native", "-fassociative-math", "-ffinite-math-only"]
FLAGS += ["-fno-signed-zeros", "-fno-trapping-math"]


def build():
    extension = Extension("training.samples", ["training/samples.pyx"], extra_compile_args=FLAGS)
    # The engine's build leaves its constants in build/cython.
    modules = cythonize(
        [extension], build_dir="build/cython", include_path=["src", "build/cython"], quiet=True
    )
    setup(script_args=["-q", "build_ext", "--build-lib", "."], ext_modules=modules)
