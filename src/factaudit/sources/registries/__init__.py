"""The registries of published works, and the web's archive. Each module is one service."""
