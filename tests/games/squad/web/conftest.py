from tests.ui.conftest import *  # noqa: F403 - the app's fixtures
from tests.web.conftest import *  # noqa: F403 - the browser's fixtures
