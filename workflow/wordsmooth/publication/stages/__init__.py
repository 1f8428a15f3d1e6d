"""One file-in, file-out `run` function per rule."""
