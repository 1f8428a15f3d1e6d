"""From the results to what others read and check: the article, the manifest and the docs."""
