"""Tables, data frames, plots and the HTML page."""
