"""What the games share in reading a sheet from a stat block, a spreadsheet, a form or JSON."""
