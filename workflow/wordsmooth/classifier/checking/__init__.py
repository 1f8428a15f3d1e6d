"""How far to trust a model: the checked sample, its thresholds, its errors and a pile's shares."""
