"""The Herbarium as CSV, in and out."""
