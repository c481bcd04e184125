"""What every layer uses: errors, language, names, files, tables, limits and the process pool."""
