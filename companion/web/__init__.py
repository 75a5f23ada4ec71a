"""The table's phones: one more front end on the keeper, served over HTTP."""
