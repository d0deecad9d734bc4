"""The link between the browser and a kernel, without Jupyter Server's wait on every slider move."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class Prompt(ZMQChannelsWebsocketConnection):
    """A move is answered by several small messages. By default, TCP holds back all but the first until the
    browser acknowledges that one, which Linux puts off for 40 ms (Nagle's algorithm meets delayed ACK).
    """

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
