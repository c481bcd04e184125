"""What commands are built from: help, options, output, language and the files they write."""
