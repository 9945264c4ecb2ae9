from typing import Any

ODDS: int
FALL: int
RISE: int

def kernel_names() -> list[str]: ...
def usable_kernels(index: int) -> Any: ...

class Network:
    kernels: Any
    layers: Any
    def __init__(self, weights: bytes, shapes: int, kernel: int = 0) -> None: ...

class Features:
    signals: Any
    def summary(self, ply: int) -> Any: ...
