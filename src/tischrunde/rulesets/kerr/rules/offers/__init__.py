"""What the table offers a figure, and how it shows a fight."""
