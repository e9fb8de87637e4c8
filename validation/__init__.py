"""Checks of every solver against naive, independent code. Run them with `python -m validation`."""
