"""The tables in office documents, as the cells that their author sees. It knows no rule table."""
