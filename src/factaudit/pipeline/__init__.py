"""Each command as a short sequence of stages."""
