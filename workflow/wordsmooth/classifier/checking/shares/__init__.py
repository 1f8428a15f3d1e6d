"""Each label's share of a pile: counted, or corrected by checked rows."""
