"""Runs in a lecture's kernel, and prepares its figures for being stretched across a screen."""

from IPython.core.interactiveshell import InteractiveShell
import matplotlib.pyplot as plt

WIDEST = 7.2  # inches; the narrower a figure, the taller it and its lettering are on the screen


def load_ipython_extension(shell: InteractiveShell) -> None:
    shell.run_line_magic("config", "InlineBackend.figure_format = 'retina'")
    # Before the first figure, so that this comes ahead of matplotlib's own step, which shows them.
    shell.events.register("post_execute", narrow_figures)


def narrow_figures() -> None:
    """Panels that stand side by side keep their room, or their legends could collide."""
    for number in plt.get_fignums():
        figure = plt.figure(number)
        if len(figure.axes) == 1:
            figure.set_figwidth(min(figure.get_figwidth(), WIDEST))
