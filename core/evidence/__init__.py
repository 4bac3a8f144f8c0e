"""Is a module real, and how do other methods do?"""
