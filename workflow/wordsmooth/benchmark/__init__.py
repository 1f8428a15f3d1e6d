"""The classifier beside its peers: accuracy, calibration, speed and size."""
