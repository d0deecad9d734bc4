"""A student's own data: columns of text files and workbooks, as people really save them.

`table.read_table` names the steps, and `columns` has the public functions.
"""
