"""Give a notebook's code the `display` that IPython would give it."""

from __future__ import annotations

import builtins


def display(*values: object, **_options: object) -> None:
    for value in values:
        print(repr(value))


vars(builtins)["display"] = display
