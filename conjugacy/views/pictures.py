"""A PNG as HTML, so that it keeps its text alternative and follows the page's theme.

JupyterLab and nbconvert ignore an `alt` in an output's metadata, but show HTML in preference to
a PNG. JupyterLab removes styles from a notebook that it does not trust yet, so the rule for the
dark theme stands inside the image: an SVG, which takes its colour scheme from the page around it.
"""

import base64
from html import escape
import io
from urllib.parse import quote

from PIL import Image

# White becomes the background of JupyterLab's dark theme, and each colour keeps its hue.
IN_THE_DARK = (
    "@media (prefers-color-scheme: dark) {image {filter: invert(.933) hue-rotate(.5turn)}}"
)
# On a page that declares no colour scheme, such as nbconvert's, it would follow the system's.
SCHEME = (
    "<style>.conjugacy-figure {color-scheme: light} "
    "[data-jp-theme-light=false] .conjugacy-figure {color-scheme: dark}</style>"
)


def html(png: str, alt: str, width: int | None = None) -> str:
    """`png` is in base64, as in a notebook. `width` is in the page's pixels."""
    image = Image.open(io.BytesIO(base64.b64decode(png)))
    size = f"width='{image.width}' height='{image.height}'"
    style = f"<style>{IN_THE_DARK}</style>" if _is_light(image) else ""
    view = f"viewBox='0 0 {image.width} {image.height}'"
    drawing = (
        f"<svg xmlns='http://www.w3.org/2000/svg' {size} {view}>"
        f"{style}<image {size} href='data:image/webp;base64,{_compact(image)}'/></svg>"
    )
    source = "data:image/svg+xml," + quote(drawing, safe="/+=:;,'")
    attributes = f'class="conjugacy-figure" alt="{escape(alt)}" width="{width or image.width}"'
    return f'<img {attributes} src="{source}">{SCHEME}'


def _is_light(image: Image.Image) -> bool:
    """Judged by a corner. A figure in a dark style must stay as it is."""
    brightness, opacity = image.crop((0, 0, 1, 1)).convert("LA").tobytes()
    return brightness > 127 or opacity == 0


def _compact(image: Image.Image) -> str:
    """The same pixels in about a third of the bytes, since the notebook keeps the PNG as well."""
    file = io.BytesIO()
    image.save(file, "WEBP", lossless=True, method=1, quality=25)
    return base64.b64encode(file.getvalue()).decode()
