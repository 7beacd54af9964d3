"""Adventure files in the browser: the ready ones, bringing one in, and saving scenes as one."""
