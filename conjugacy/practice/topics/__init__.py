"""One file of problems for each topic. Every file here is loaded; see docs/authoring.md."""
