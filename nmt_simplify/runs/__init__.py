"""The run folder: how it is written, read, loaded as a system, and migrated from earlier formats."""
