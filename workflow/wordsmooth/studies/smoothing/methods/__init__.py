"""The methods that variants.py lists: functions from a `Trial` to an `Attempt`."""
