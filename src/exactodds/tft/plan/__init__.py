"""Roll, level or save: the best plan over several rounds. docs/tft-plans.md is the guide."""
