"""What both games need. Private to Parlour."""
