"""Pen-and-paper problems with fresh numbers, and the trainer that asks them."""
