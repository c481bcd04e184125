"""A round as a draft for a blog, with its charts as pictures."""
