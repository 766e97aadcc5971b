"""`casepunct serve`: the library behind HTTP, a WebSocket and a web page."""
