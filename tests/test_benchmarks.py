"""The benchmarks are too slow to run here, but none may refer to a name that has gone."""

import ast
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

ROOT = Path(__file__).parents[1]
SCRIPTS = sorted((ROOT / "experiments").rglob("*.py"))


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_a_benchmark_imports(path):
    try:
        import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    except ModuleNotFoundError as error:  # The rivals come only with the extra `bench`.
        if error.name.startswith(("casepunct", "experiments")):
            raise
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):  # Functions import things too.
        if isinstance(node, ast.ImportFrom) and node.module.startswith("casepunct"):
            for alias in node.names:
                resolve_name(f"{node.module}.{alias.name}")
