"""What the table has seen: the chain, a hand, the entries, and what they prove."""
