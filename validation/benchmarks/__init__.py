"""Timings beside other tools: `python -m validation.benchmarks [NAME ...]`. Modules import lazily."""
