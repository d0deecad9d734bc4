"""The link between the browser and a kernel, without a wait on every slider move.

A move is answered by several small messages. By default, TCP holds back all but the first until
the browser acknowledges that one, which Linux puts off for 40 ms (Nagle's algorithm meets delayed
ACK). Jupyter Server has no setting for this. Its `kernel_websocket_connection_class` is the public
place for a class such as this one, and `set_nodelay` is Tornado's public switch.
"""

from asyncio import Future

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class Prompt(ZMQChannelsWebsocketConnection):
    def connect(self) -> Future[None] | None:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
