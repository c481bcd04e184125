"""The browser front end. The server decides everything, and the page only shows it."""
