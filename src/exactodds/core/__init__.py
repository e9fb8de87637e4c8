"""The mathematics that every game shares. It knows no game and no file."""
