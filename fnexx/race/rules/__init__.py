"""The rulebook, a file a heading. Each rule asks for its rolls and choices, and never rolls."""
