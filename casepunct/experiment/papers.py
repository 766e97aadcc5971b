"""The published figures that ours stand beside."""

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
