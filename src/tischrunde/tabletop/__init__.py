"""What both rule sets play with: scenes, figures, walking, things on the ground, free rolls."""
