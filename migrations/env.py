"""Alembic's entry point. `app.store.migrate` passes in a connection that already holds the lock."""

from alembic import context

from app.store.schema import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
with context.begin_transaction():
    context.run_migrations()
