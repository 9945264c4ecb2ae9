from typing import Any

def kernel_names() -> list[str]: ...
def usable_kernels(index: int) -> Any: ...

class Network:
    kernels: Any
    layers: Any
    nearby: list[int]
    def __init__(self, weights: bytes, shapes: int, kernel: int = 0) -> None: ...
