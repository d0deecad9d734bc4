"""Wait until the browser has sent all that was typed, and has received all that was shown.

A text box reports an Enter before its new text, and holds that text back while the kernel is busy
with an earlier one. So an Enter or a click can overtake the answer that it is about. Here the
kernel changes a number that the browser copies and sends back, behind whatever it was holding.
"""

from collections.abc import Callable

import ipywidgets as widgets


class Echo:
    def __init__(self) -> None:
        self.call = widgets.IntText(1)
        self.reply = widgets.IntText(0)  # a browser sets this to 1 as soon as it has the link
        self._waiting: list[tuple[int, Callable[[], None]]] = []
        self.reply.observe(lambda _: self._replied(), "value")
        widgets.jsdlink((self.call, "value"), (self.reply, "value"))

    @property
    def is_heard(self) -> bool:
        return self.reply.value > 0

    def then(self, action: Callable[[], None]) -> None:
        """Act after the next echo, or at once where no browser has ever answered."""
        if self.is_heard:
            self._waiting.append((self.call.value + 1, action))
            self.call.value += 1
        else:
            action()

    def _replied(self) -> None:
        while self._waiting and self._waiting[0][0] <= self.reply.value:
            _, action = self._waiting.pop(0)
            action()
