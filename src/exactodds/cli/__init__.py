"""The command line: each module parses flags, calls the library and prints."""
