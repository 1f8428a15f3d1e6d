"""How far to trust a model: its estimate, its thresholds, its errors and a pile's shares."""
