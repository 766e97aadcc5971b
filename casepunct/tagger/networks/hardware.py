"""What the processor or the GPU can do faster."""

import os

import torch

from casepunct.errors import CasepunctError


def torch_device(name: str) -> torch.device:
    """The device `cpu` or `cuda`, if this machine has it."""
    if name == "cuda" and not torch.cuda.is_available():
        raise CasepunctError(
            "--device cuda: torch finds no GPU here; leave the flag out, or install a CUDA build "
            "of torch on a machine that has one"
        )
    return torch.device(name)


def quick_products(device: torch.device) -> torch.autocast:
    """Matrix products in bfloat16, on a device that has it. Any other would emulate it slowly."""
    has_it = torch.cuda.is_bf16_supported() if device.type == "cuda" else _has("avx512_bf16")
    return torch.autocast(device.type, torch.bfloat16, enabled=has_it)


def limit_kernel_caches() -> None:
    """Call this before the first product, when torch reads these settings.

    It keeps a kernel for each shape that it multiplies. Batches have many shapes, so its usual
    thousand kernels would scatter the heap, and a large encoder's training would grow by gigabytes.
    """
    for variable in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(variable, "48")


def int8_instructions(device: torch.device) -> str:
    """The instructions with which torch multiplies int8 matrices fastest there, if it has any."""
    is_cpu = device.type == "cpu" and torch.backends.mkldnn.is_available()
    return next((name for name in ("avx512_vnni", "avx2") if is_cpu and _has(name)), "")


def _has(ability: str) -> bool:
    return hasattr(torch.cpu, "get_capabilities") and bool(
        torch.cpu.get_capabilities().get(ability)
    )
