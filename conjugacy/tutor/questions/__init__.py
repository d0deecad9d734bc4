"""The questions, by exercise. Every module here is loaded; see docs/authoring.md."""
