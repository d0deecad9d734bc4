"""Numbers in, numbers out: nothing here knows a plot, a widget or a story."""
