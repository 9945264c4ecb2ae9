"""Fits a large teacher to the games on a GPU, and then the network to the teacher."""
