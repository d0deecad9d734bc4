"""One module of questions for each exercise. Every module here is loaded; docs/authoring.md shows how to add one."""
