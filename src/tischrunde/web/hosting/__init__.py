"""Who can reach the table and how: this computer's addresses, the listener, and their controls."""
