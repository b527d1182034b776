"""The default model: one pass of one small encoder, with a head for each task."""
