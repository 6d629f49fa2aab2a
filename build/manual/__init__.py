"""Holds the manual to the product: its examples run, and its links lead somewhere."""
