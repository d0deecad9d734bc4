"""A student's own data: columns of CSV and xlsx files, as people really save them."""
