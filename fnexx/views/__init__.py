"""The board, prompts, tables and stories as data, and their words in the language in force."""
