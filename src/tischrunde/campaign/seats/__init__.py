"""Who is at the table, and what each seat has asked for or begun."""
