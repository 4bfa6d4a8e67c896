"""The pictures of rookery-plot. They are made from the files alone."""
