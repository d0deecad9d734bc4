"""How a notebook shows a matplotlib figure: as usual, and also as HTML that describes it."""

from functools import partial
from typing import TYPE_CHECKING

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from . import pictures
from .shell import running_shell

if TYPE_CHECKING:
    from IPython.core.formatters import DisplayFormatter


class Description(Artist):
    """A picture in words. As an artist, it goes when its axes are cleared."""

    def __init__(self, words: str) -> None:
        super().__init__()
        self.words = words
        self.set_visible(False)


def describe_figures() -> None:
    """From now on, in this notebook."""
    shell = running_shell()
    if shell and shell.display_formatter:
        formatter = shell.display_formatter
        formatter.ipython_display_formatter.for_type(Figure, partial(_show, formatter))


def description(figure: Figure) -> str:
    return " ".join(map(_axes_description, figure.axes)) or "An empty figure."


def _axes_description(ax: Axes) -> str:
    """What the helpers drew, or else what the plot's own labels say."""
    title = [f"{ax.get_title()}."] if ax.get_title() else []
    drawn = [artist.words for artist in ax.artists if isinstance(artist, Description)]
    if drawn:
        return " ".join(title + drawn)
    _, curves = ax.get_legend_handles_labels()
    labels = {"Across": ax.get_xlabel(), "Up": ax.get_ylabel(), "It shows": ", ".join(curves)}
    said = [f"{role}: {label}." for role, label in labels.items() if label]
    return " ".join(["A plot.", *title, *said])


def _show(formatter: "DisplayFormatter", figure: Figure) -> None:
    """IPython's own formatters draw, so that the figure is drawn once and as she has set it up."""
    from IPython.display import display

    data, metadata = {}, {}
    for kind in formatter.active_types:
        shown = formatter.formatters[kind](figure)
        if isinstance(shown, tuple):
            data[kind], metadata[kind] = shown
        elif shown is not None:
            data[kind] = shown
    if "image/png" in data:
        width = metadata.get("image/png", {}).get("width")
        data["text/html"] = pictures.html(data["image/png"], description(figure), width)
    display(data, metadata=metadata, raw=True)
