"""A botanical plate for every herb, grown from its seed, kind and habitat."""
