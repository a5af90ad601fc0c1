"""Finding evidence on the web, and weighing evidence from anywhere."""
