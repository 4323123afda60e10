"""What the log means, for reading. Every query takes a viewer."""
