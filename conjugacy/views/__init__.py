"""Pictures, tables and explorers. A scene is decided once, then drawn by matplotlib or as SVG."""
