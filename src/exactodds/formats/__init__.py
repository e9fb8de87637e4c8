"""Tables, stored results and the reading of users' files."""
