"""What harvesters are answered."""
