"""Wait until the browser has sent all that was typed, and has received all that was shown.

A text box holds back further keystrokes until the kernel has dealt with its last message. A click
or an Enter is never held back, so it can overtake them, and "0.25" would be judged as "0". Here the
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

    def then(self, action: Callable[[], None]) -> None:
        """Act after the next echo, or at once where no browser has ever answered."""
        if self.reply.value == 0:
            action()
        else:
            self._waiting.append((self.call.value + 1, action))
            self.call.value += 1

    def _replied(self) -> None:
        while self._waiting and self._waiting[0][0] <= self.reply.value:
            _, action = self._waiting.pop(0)
            action()
