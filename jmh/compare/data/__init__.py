"""Seeded CSV files. A generator fills one folder, and `cache` keeps that folder for later runs."""
