"""`race --play` and `qualify --play`: the terminal loop, and what can be typed in it."""
