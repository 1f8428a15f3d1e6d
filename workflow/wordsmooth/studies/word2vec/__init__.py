"""The second paper: word2vec weighted by tf-idf (Lilleberg, Zhu and Zhang)."""
