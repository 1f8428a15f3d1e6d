"""The views: simple models that err differently, and whose weighted sum is the classifier."""
