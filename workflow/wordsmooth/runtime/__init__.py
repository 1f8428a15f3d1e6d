"""What any part needs of the process: errors, cores, progress bars and a quick start."""
