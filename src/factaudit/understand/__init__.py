"""What a text says: its claims, pillars, quotations, entities and scopes."""
