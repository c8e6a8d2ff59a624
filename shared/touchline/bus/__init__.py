"""The MQTT side of every service: the table of topics, the broker and the shell that runs a service."""
