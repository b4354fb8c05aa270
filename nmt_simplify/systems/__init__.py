"""A system is a chain of steps. This package has the chain, its guard and trace, and a recipe for each system."""
