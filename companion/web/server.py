"""The web server of a running table, on a thread of its own."""

import socket
import threading

import uvicorn

from companion.session.session import Session
from companion.web.links import Links, Role
from companion.web.pages import Pages
from companion.web.routes import Routes


class Server:
    """Serves a session's pages until it is stopped. Make and stop it on the session's thread."""

    def __init__(self, session: Session, host: str = "127.0.0.1", port: int = 0) -> None:
        self.links, self._pages = Links(session.table.rules.players), Pages(session)
        listener = socket.create_server((host, port))
        self._origin = f"http://{host}:{listener.getsockname()[1]}"
        app = Routes(session, self.links, self._pages).app()
        config = uvicorn.Config(app, log_config=None, access_log=False, lifespan="off")
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(
            target=self._uvicorn.run, args=([listener],), name="web", daemon=True
        )
        self._thread.start()

    def address_of(self, role: Role) -> str:
        return f"{self._origin}/{self.links.secret_of(role)}"

    def stop(self) -> None:
        self._pages.close()
        self._uvicorn.should_exit = self._uvicorn.force_exit = True
        self._thread.join()
