"""`check(...)`: judges a student's answer from their own values, and names the mistake."""
