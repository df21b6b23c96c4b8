from tests.web.conftest import *  # noqa: F403 - the server's and the browser's fixtures
