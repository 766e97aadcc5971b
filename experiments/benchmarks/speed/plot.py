"""Quality against speed."""

import matplotlib.pyplot as plt
from matplotlib.ticker import StrMethodFormatter

_OURS, _THEIRS = "#0b6e4f", "#666666"
# A name stands above its point, unless another is in the way. Each offset is in points.
_ABOVE, _BELOW = (0, 8, "center", "bottom"), (0, -8, "center", "top")
_LEFT, _RIGHT = (-6, 0, "right", "center"), (7, 0, "left", "center")
_ASIDE = {
    "truecase": _LEFT,
    "sacremoses": _BELOW,
    "multilingual": _BELOW,
    "multilingual-large": (0, -8, "right", "top"),
    "accurate": _BELOW,
    "BERT-base, torch": _LEFT,
    "BERT-base, int8": _RIGHT,
}


def plot(speed, panels, memory, quoted, path):
    """`memory` has the megabytes of our own models. The `quoted` scores were not measured here."""
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "casepunct", "font.size": 9})
    figure, axes = plt.subplots(1, len(panels), figsize=(10, 4), sharex=True, layout="constrained")
    for panel, (title, quality) in zip(axes, panels.items(), strict=True):
        for name, f1 in quality.items():
            colour = _OURS if name in memory else _THEIRS
            panel.scatter(
                speed[name], f1, s=45, ec=colour, fc="white" if name in quoted else colour
            )
            label = f"{name}\n{memory[name]} MB" if name in memory else name.replace(", ", ",\n")
            *offset, across, along = _ASIDE.get(name, _ABOVE)
            place = {"xytext": offset, "textcoords": "offset points", "ha": across, "va": along}
            panel.annotate(label, (speed[name], f1), color=colour, **place)
        panel.set(xscale="log", xlabel="Words a second on one thread", ylim=(0, 100))
        panel.set_title(title, pad=14)  # The best model's name reaches above the axes.
        panel.set_xlim(min(speed.values()) / 12, max(speed.values()) * 3)
        panel.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(alpha=0.25)
    axes[-1].text(0.02, 0.03, "A hollow point's F1 is quoted.", transform=axes[-1].transAxes)
    figure.savefig(path, metadata={"Date": None})
