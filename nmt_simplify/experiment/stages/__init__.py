"""One file for each stage. A stage is a function from files and settings to a folder in the cache."""
