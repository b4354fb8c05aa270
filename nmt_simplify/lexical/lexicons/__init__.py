"""Where the candidates for a hard word come from."""
