"""Sizes far above real use. Anything larger is refused before it costs time or memory."""

FILE_BYTES = 50_000_000
TEXT_BYTES = 2_000_000
UNPACKED_BYTES = 500_000_000
SHEET_ROWS = 100_000
ENTRIES = 200
ROUNDS = 200
NAME_LENGTH = 200
RATING = 99
LAPS = 2_000
RUNS = 1_000_000
AGE = 99
CONTRACT = 20
MONEY = 999
SEASONS = 200
# Cars times races. LibreOffice must be done in minutes, and hold the standings in a gigabyte.
SHEET_PDF_LINES = 7_000
STANDINGS_PDF_LINES = 3_600
