"""The arithmetic of a championship: points, standings, records and odds. No I/O."""
