"""Stand in for the folder around a submission, which its imports call by name."""

__path__ = [__file__.rpartition("/outer/")[0] + "/source"]
