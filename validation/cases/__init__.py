"""One module for each area, found by the harness. See `validation.case` for what it declares."""
