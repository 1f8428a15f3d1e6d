"""What a model learns from, and what it is checked on."""
