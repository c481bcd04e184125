"""Events and tables as words, in the language in force."""
