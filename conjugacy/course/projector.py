"""Runs in a lecture's kernel, and prepares its figures for being stretched across a screen."""

from IPython.core.interactiveshell import InteractiveShell
import matplotlib
from matplotlib.figure import Figure

WIDEST = 7.2  # inches; the narrower a figure, the taller it and its lettering are on the screen


def load_ipython_extension(shell: InteractiveShell) -> None:
    shell.run_line_magic("config", "InlineBackend.figure_format = 'retina'")
    matplotlib.rc("figure", hooks=[f"{__name__}:narrow"])


def narrow(figure: Figure) -> None:
    """A figure with several panels keeps its width, or their legends could collide."""
    width = figure.get_figwidth()

    def follow_panels(_: Figure) -> None:
        figure.set_figwidth(width if len(figure.axes) > 1 else min(width, WIDEST))

    figure.add_axobserver(follow_panels)
