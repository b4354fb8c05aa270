"""The plumbing that everything uses: errors, files, tables, limits, progress and workers."""
