"""Puts a finding into words, in plain ASCII."""
