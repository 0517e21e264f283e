"""What follows from a compound's words alone: its brackets, its head and its fixedness."""
