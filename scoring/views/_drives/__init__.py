"""The pages of a whist drive."""
