"""Keeps any other Python on the PC away from the zip's own, and from the processes it starts."""

import os
import site
import sys

for name in [name for name in os.environ if name.startswith("PYTHON")]:
    del os.environ[name]
site.USER_BASE = sys.prefix  # Kivy takes SDL from there, even where Python ignores the folder
