"""Run by Alembic, with the connection that `upgrade` hands it."""

from alembic import context

from factaudit.store.schema import VERSION_TABLE, metadata

context.configure(context.config.attributes["connection"], target_metadata=metadata, version_table=VERSION_TABLE)
context.run_migrations()
