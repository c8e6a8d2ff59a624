"""The pydantic schema of everything on the bus. Our team always attacks towards +x."""
