"""Rule-based checks that an output keeps what a patient must not lose."""
