"""Quality against speed."""

import matplotlib.pyplot as plt
from matplotlib.ticker import StrMethodFormatter

_OURS, _THEIRS = "#0b6e4f", "#666666"
# These two lie close to CRFsuite, so their names cannot stand above them as the others' do.
_ASIDE = {"truecase": (-32, -3), "sacremoses": (0, -16)}


def plot(speed, panels, path):
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "casepunct", "font.size": 10})
    figure, axes = plt.subplots(1, len(panels), figsize=(9, 3.4), sharex=True, layout="constrained")
    for panel, (title, quality) in zip(axes, panels.items(), strict=True):
        for name, f1 in quality.items():
            colour, quoted = _OURS if name in ("fast", "accurate") else _THEIRS, name == "BERT-base"
            panel.scatter(speed[name], f1, s=55, ec=colour, fc="white" if quoted else colour)
            label = name + "\n(F1 quoted)" * quoted
            offset = _ASIDE.get(name, (0, 8))
            place = {"xytext": offset, "textcoords": "offset points", "ha": "center"}
            panel.annotate(label, (speed[name], f1), color=colour, **place)
        panel.set(title=title, xscale="log", xlabel="Words a second on one thread", ylim=(0, 100))
        panel.set_xlim(min(speed.values()) / 3, max(speed.values()) * 3)
        panel.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(alpha=0.25)
    figure.savefig(path, metadata={"Date": None})
