"""From the bytes of a file, in any format, to a `cells.Book` of its filled cells."""
