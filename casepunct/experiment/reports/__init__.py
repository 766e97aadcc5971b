"""Tables, charts and the HTML page that describe runs."""
