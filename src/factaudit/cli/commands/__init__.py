"""A module here defines `register(app)`, and imports anything heavy inside its commands."""
