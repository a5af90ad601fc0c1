"""A text against the very words of its sources: misquotes and copied passages."""
