"""The published figures that ours stand beside."""

from collections.abc import Mapping
from typing import Any

_SCORES = ("accuracy", "precision", "recall", "f")


def _rows(table: dict[str, tuple[float, ...]]) -> dict[str, dict[str, float]]:
    return {name: dict(zip(_SCORES, row, strict=True)) for name, row in table.items()}


# Baldwin & Joseph (2009), by the name of the recipe that repeats each row.
TABLE_3 = _rows(
    {
        "ib1": (0.784, 0.516, 0.301, 0.381),
        "first-tag": (0.790, 0.571, 0.282, 0.378),
        "lexical": (0.837, 0.637, 0.534, 0.581),
        "all": (0.839, 0.620, 0.604, 0.611),
        "heuristic": (0.834, 0.596, 0.612, 0.604),
        "meta": (0.840, 0.639, 0.554, 0.594),
        "iterative": (0.840, 0.615, 0.622, 0.619),
        "gold-tags": (0.885, 0.715, 0.766, 0.740),
        "gold-punctuation": (0.926, 0.887, 0.793, 0.837),
        "gold-case": (0.912, 0.793, 0.813, 0.803),
    }
)
LENIENT_NOTE = (
    "Lenient scores count a wrong class only as a false positive. We infer from the paper's "
    "tables that it counts so; it does not say."
)
CHANGED_IN_ROUND_3 = 335
TABLE_4 = _rows(
    {
        "ALLCAPS+FULLSTOP": (0.657, 0.787, 0.799, 0.793),
        "ALLCAPS": (0.561, 0.853, 0.621, 0.719),
        "CAP1": (0.523, 0.719, 0.658, 0.687),
        "CAP1+FULLSTOP": (0.312, 0.607, 0.391, 0.476),
        "CAP1+COMMA": (0.276, 0.523, 0.369, 0.433),
        "NOCHANGE+FULLSTOP": (0.251, 0.450, 0.361, 0.401),
        "NOCHANGE+COMMA": (0.191, 0.351, 0.294, 0.320),
        "CAP1-3": (0.143, 0.750, 0.150, 0.250),
        "CAP1+FULLSTOP+COMMA": (0.100, 0.667, 0.105, 0.182),
        "CAP1+COLON": (0.082, 1.000, 0.082, 0.151),
    }
)

# Ballesteros & Wanner (2016): precision, recall and F of commas, of periods and of all marks.
_TABLE_2 = {
    ("cs", "lookahead"): (78.79, 43.54, 56.09, 82.62, 95.64, 88.65, 80.90, 58.57, 67.95),
    ("cs", "lstm"): (80.79, 68.30, 74.02, 89.39, 93.66, 91.48, 82.42, 69.11, 75.18),
    ("en", "lookahead"): (75.60, 38.52, 51.04, 88.51, 97.76, 92.91, 82.72, 52.72, 64.40),
    ("en", "lookahead+"): (75.94, 40.81, 53.09, 87.44, 97.71, 92.29, 81.83, 53.90, 64.99),
    ("en", "lstm"): (78.88, 70.02, 74.19, 93.07, 98.31, 95.62, 84.89, 71.23, 77.46),
    ("en", "lstm+"): (80.83, 74.81, 77.70, 94.44, 98.06, 96.22, 83.72, 74.56, 78.87),
    ("fr", "lookahead"): (54.00, 22.76, 32.02, 71.34, 94.61, 81.34, 60.67, 32.33, 42.18),
    ("fr", "lstm"): (61.73, 44.52, 51.73, 76.38, 95.47, 84.86, 65.34, 45.52, 53.66),
    ("de", "lookahead"): (68.87, 32.89, 44.52, 77.10, 97.76, 86.21, 75.82, 52.58, 62.10),
    ("de", "lookahead+"): (71.30, 39.62, 50.94, 78.26, 95.93, 86.20, 75.75, 54.57, 63.65),
    ("de", "lstm"): (73.78, 65.45, 69.37, 84.75, 98.18, 90.97, 80.03, 65.90, 72.28),
    ("de", "lstm+"): (76.56, 69.19, 72.69, 85.65, 98.39, 91.58, 81.60, 67.47, 73.87),
    ("es", "lookahead"): (63.17, 19.15, 29.39, 73.13, 99.13, 84.17, 67.50, 33.88, 45.12),
    ("es", "lookahead+"): (58.03, 26.67, 36.54, 73.16, 99.29, 84.25, 64.80, 38.58, 48.36),
    ("es", "lstm"): (64.01, 42.73, 51.25, 74.70, 98.65, 85.02, 67.78, 47.80, 56.06),
    ("es", "lstm+"): (65.65, 45.33, 53.63, 74.24, 98.57, 84.69, 68.09, 49.21, 57.13),
}


def table_2_row(settings: Mapping[str, Any]) -> tuple[float, ...] | None:
    """The nine figures, from 0 to 100, of the system that a sentence recipe repeats."""
    system = settings["model"] + ("+" if settings["vectors"] else "")
    return _TABLE_2.get((settings["lang"], system)) if settings["task"] == "sentences" else None


def published_f(settings: Mapping[str, Any]) -> float | None:
    """The paper's F for the system that a recipe repeats, if it repeats one."""
    row = table_2_row(settings)
    return row[-1] / 100 if row else TABLE_3.get(table_3_row(settings), {}).get("f")


def table_3_row(settings: Mapping[str, Any]) -> str:
    """The row that a recipe repeats. With no round of retagging, that is the row before it."""
    is_round_0 = settings["paper"] == "iterative" and not settings["iters"]
    return "all" if is_round_0 else settings["paper"]
