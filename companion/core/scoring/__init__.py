"""From the facts of a hand to points, and from points to the end of a match."""
