"""Send less often what the eye cannot follow anyway."""

import asyncio
from collections.abc import Callable


class Paced:
    """Calling this calls `action`, at most once in `pause` seconds. The last call is never lost."""

    def __init__(self, action: Callable[[], None], pause: float) -> None:
        self._action, self._pause = action, pause
        self._is_resting = self._is_owed = False

    def __call__(self) -> None:
        if self._is_resting:
            self._is_owed = True
            return
        self._action()
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            return  # outside a kernel, nothing would end the rest
        self._is_resting, self._is_owed = True, False
        loop.call_later(self._pause, self._wake)

    def _wake(self) -> None:
        self._is_resting = False
        if self._is_owed:
            self()
