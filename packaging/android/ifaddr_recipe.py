"""Has python-for-android install ifaddr with pip, like any other pure Python.

Its own recipe patches release 0.1.7 for Androids before 7, and the patch fails on later releases.
"""

from pythonforandroid.recipe import Recipe  # type: ignore[import-not-found]


class Ifaddr(Recipe):  # type: ignore[misc]
    python_depends = ("ifaddr",)


recipe = Ifaddr()
