"""The public functions beyond the core that `helpers.py` writes out. It re-exports them all.

Figures and widgets are imported on first use, to keep `import helpers` quick.
"""

from ..views.scene import Scene


def draw(scene: Scene, ax: object, figsize: object = None) -> None:
    from ..views import figures

    figures.draw(scene, ax, figsize)
