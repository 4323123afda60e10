"""From voice to words, on this computer. The heavy libraries are loaded only in child processes."""
