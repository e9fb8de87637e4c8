"""Published tables and conformance suites, which the command line writes. No name here is public."""

__all__: list[str] = []
