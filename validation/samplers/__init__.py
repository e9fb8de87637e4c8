"""The games played out in the most obvious code. These read rule data and call no solver."""
