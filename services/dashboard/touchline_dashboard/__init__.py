"""The dashboard: shows the coaching in a browser. It only subscribes."""
