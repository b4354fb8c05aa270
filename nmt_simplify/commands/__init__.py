"""One file for each command, named after it. Only the file of the command that is asked for is imported."""
