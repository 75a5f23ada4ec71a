"""Every conversation with a table, once. Front ends draw these, and hand the answers back."""
