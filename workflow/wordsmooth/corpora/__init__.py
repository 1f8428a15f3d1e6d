"""Where corpora come from, and the one table that they all become."""
