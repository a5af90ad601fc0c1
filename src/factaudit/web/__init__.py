"""The web app and the REST API. They queue runs and show stored ones; the workers do the checking."""
