"""What is wrong with a text other than its claims: links, citations, consistency, wording and the six factors."""
