"""Draws docs/images/peers.svg from the tables of docs/performance.md, where the figures stand."""

import re
from collections.abc import Iterator
from pathlib import Path

from matplotlib import pyplot, rcParams

DOCS = Path(__file__).parents[1] / "docs"


def rows(text: str) -> Iterator[dict[str, str]]:
    for table in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
        head, _, *body = [[cell.strip(" `") for cell in line.strip("|").split("|")]
                          for line in table.splitlines()]
        yield from (dict(zip(head, cells)) for cells in body)


def number(cell: str) -> float:
    return float(cell.split()[0].replace(",", ""))


def speedups(text: str) -> Iterator[tuple[str, float]]:
    for row in rows(text):
        if row.get("PRPLL"):
            yield (f"PRP at p = {row['Exponent']}, {row['Transform'].replace('`', '')}",
                   number(row["PRPLL"]) / number(row["µs an iteration"]))
        elif row.get("Peer"):
            yield row["Work"].split(",")[0], number(row["Peer"]) / number(row["Time"])


def main() -> None:
    labels, factors = zip(*speedups((DOCS / "performance.md").read_text()))
    rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "residuum"})
    figure, axes = pyplot.subplots(figsize=(8, 0.9 + 0.32 * len(labels)), layout="constrained")
    bars = axes.barh(labels, [factor - 1 for factor in factors], left=1, color="#3b6ea5")
    axes.bar_label(bars, [f"{factor:.2g}×" if factor < 10 else f"{factor:.0f}×"
                          for factor in factors], padding=3)
    axes.axvline(1, color="black", linewidth=1)
    axes.set(xscale="log", xlim=(0.6, 1.5 * max(factors)),
             xlabel="Residuum's speed over the peer's, on one H100")
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(DOCS / "images/peers.svg", metadata={"Date": None})


if __name__ == "__main__":
    main()
