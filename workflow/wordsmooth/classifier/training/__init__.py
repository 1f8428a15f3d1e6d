"""From labelled texts to a model: splits, validation and mixing."""
