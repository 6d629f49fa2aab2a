"""Draws the imports' times as an SVG file. It has no background, and its colours read on white and on black."""

from collections.abc import Sequence
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from compare.records import Record, by_subject

INK = "#7d8590"
COLOURS = {"weft": "#2f81f7", "ladybug": "#d1791b", "neo4j": "#8b949e"}
PANELS = {"seconds": ("Seconds to import", "{:.3g}"), "peak_mb": ("Peak memory, MB", "{:,.0f}")}


def draw_panel(axes: Axes, figure: str, groups: Sequence[dict[str, Record]], systems: Sequence[str]) -> None:
    title, label = PANELS[figure]
    height = 0.8 / len(systems)
    for place, system in enumerate(systems):
        values = {row: group[system].figures[figure] for row, group in enumerate(groups) if system in group}
        offset = (place - (len(systems) - 1) / 2) * height
        rows = [row + offset for row in values]
        bars = axes.barh(rows, list(values.values()), 0.9 * height, color=COLOURS[system], label=system.capitalize())
        axes.bar_label(bars, fmt=label, padding=3)
    axes.set_title(title, loc="left", fontsize=11, fontweight="bold")
    axes.set_yticks(range(len(groups)), [next(iter(group.values())).name for group in groups])
    axes.set_ylim(len(groups) - 0.5, -0.5)
    axes.set_xticks([])
    axes.margins(x=0.15)
    axes.tick_params(length=0)
    axes.set_frame_on(False)


def draw(records: Sequence[Record], target: Path) -> None:
    """Of the imports in the records, takes those at the scale and seed of the first."""
    imports = [record for record in records if record.suite == "imports"]
    if not imports:
        raise SystemExit("These lines hold no imports. Write some with: jmh/compare/run imports --json FILE")
    groups = by_subject([each for each in imports if (each.scale, each.seed) == (imports[0].scale, imports[0].seed)])
    systems = [system for system in COLOURS if any(system in group for group in groups)]
    # With a fixed salt and no date, the same figures give the same file.
    with matplotlib.rc_context({"svg.hashsalt": "weft", "text.color": INK, "ytick.color": INK}):
        figure = Figure(figsize=(8, 0.8 + 0.24 * len(groups) * len(systems)), layout="constrained")
        for axes, name in zip(figure.subplots(1, len(PANELS), sharey=True), PANELS, strict=True):
            draw_panel(axes, name, groups, systems)
        handles, labels = figure.axes[0].get_legend_handles_labels()
        figure.legend(handles, labels, loc="outside lower center", ncols=len(systems), frameon=False)
        figure.savefig(target, transparent=True, metadata={"Date": None})
