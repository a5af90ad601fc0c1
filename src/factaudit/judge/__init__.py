"""From readings to verdicts: on each claim, and on a text as a whole."""
