"""Plain-text tools that need no model: the prose view, sentences, words, figures and dates."""
