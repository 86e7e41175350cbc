"""Describe this interpreter as a line of JSON: where it really is, and what it must read."""

import json
import os
import site
import sys
import sysconfig

packages = site.getsitepackages()
# Isolated mode turns the user's own packages off, as a virtual environment does.
if sys.prefix == sys.base_prefix:
    packages.insert(0, site.getusersitepackages())
libraries = [
    # This folder has the standard library, and the shared libraries that are installed beside it.
    os.path.dirname(sysconfig.get_path("stdlib")),
    os.path.join(sys.prefix, "pyvenv.cfg"),
    # A course's tests may start the programs that are installed with Python.
    os.path.join(sys.prefix, "bin"),
]
# In a virtual environment on Windows, python.exe is no link, but a program that starts the real one.
executable = sys.executable
if sys.platform == "win32":
    executable = getattr(sys, "_base_executable", executable)
answer = {
    "version": sys.version_info[:3],
    "executable": os.path.realpath(executable),
    "launcher": sys.executable,
    "user_base": site.getuserbase() or "",
    "libraries": [path for path in libraries if os.path.exists(path)],
    "packages": [path for path in packages if os.path.isdir(path)],
}
print(json.dumps(answer))
