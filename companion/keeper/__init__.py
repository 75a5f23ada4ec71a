"""The table's flow, once: what can be done now, what an entry lacks, and applying it."""
