"""The Dwevo games and Sea Traders: one table for all of them, and one package a game."""
