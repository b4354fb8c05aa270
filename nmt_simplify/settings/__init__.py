"""The typed settings of a run. Their values are in conf/."""
