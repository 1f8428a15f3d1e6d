"""Read and write tables as people really save them."""
