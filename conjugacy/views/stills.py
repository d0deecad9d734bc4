"""A widget that leaves a still behind, for the day on which its kernel has gone.

Its output holds the widget and the still, and most viewers choose well between them. JupyterLab
does not: in a notebook that it trusts, it takes the widget and then says "model not found". So a
second, hidden output holds a spare still, which `stills.css` shows in place of that error. This
output also brings `page.js`. All of it lies in the notebook, and so works on any server.
"""

from importlib.resources import files

from IPython.display import display
import ipywidgets as widgets

WIDGET = "application/vnd.jupyter.widget-view+json"
SPARE = {"conjugacy": "spare"}  # the second output's metadata
WAKE = (
    '<p class="conjugacy-wake"><em>This is only a still. To wake it, run the code cells above it '
    "and then this one, with Shift+Enter.</em></p>"
)
STYLE = files(__package__).joinpath("stills.css").read_text("utf-8")
SCRIPT = files(__package__).joinpath("page.js").read_text("utf-8")


class WidgetWithStill(widgets.VBox):
    """A subclass gives `still()` and `__repr__`."""

    def __init__(self, children: list[widgets.Widget]) -> None:
        super().__init__(children)
        self.add_class("conjugacy-widget")

    def still(self) -> dict[str, str]:
        """What stands for the widget, by MIME type. It must include text/html."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        still = self.still()
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        html = f'<div class="conjugacy-still">{still["text/html"]}</div>{WAKE}'
        return {**still, WIDGET: view, "text/html": html, "text/plain": repr(self)}

    def _ipython_display_(self, **_: object) -> None:
        bundle = self._repr_mimebundle_()
        spare = (
            f'<div class="conjugacy-spare" style="display: none">{bundle["text/html"]}</div>'
            f"<style>{STYLE}</style><script>{SCRIPT}</script>"
        )
        display(bundle, raw=True)
        display({"text/html": spare}, metadata=SPARE, raw=True)
