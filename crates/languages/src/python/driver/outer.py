"""Stand in for the folder around a submission, which its imports call by name."""

# This file is outer/NAME/__init__.py in the build's folder.
__path__ = [__file__[: -len(f"outer/{__name__}/__init__.py")] + "source"]
