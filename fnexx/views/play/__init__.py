"""What the screen says during a race played by hand."""
