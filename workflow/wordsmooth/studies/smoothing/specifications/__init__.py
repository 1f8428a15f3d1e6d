"""The specification curve: the gain of smoothing under many readings of the paper."""
