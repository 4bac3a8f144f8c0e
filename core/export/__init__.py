"""Files that leave Isinglass: tables, graphs, pictures and the report."""
