"""What each command does with its arguments. Only the module of the command that is asked for is imported."""
