"""References: found in the text, tied to their markers, looked up in the registries and compared."""
