"""Dr. Babel Fish (Sakakini et al., 2020): hard words, lexicons, a language model and a search."""
