"""One file for each kind of explorer: its controls, and the picture and words for a setting."""
