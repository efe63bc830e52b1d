"""The systems that can be trained: each is a network, its two sizes and its graphs."""
