"""What several of Touchline's services need: messages, the bus, CLang, the server's formats, events and features."""
