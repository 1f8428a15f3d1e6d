"""Each label's share of a pile, which counting the predictions gets wrong."""
