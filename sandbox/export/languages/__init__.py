"""How each language spells a program. Its types and glue are in assets/export/templates."""
