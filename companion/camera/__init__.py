"""Everything that sees: photos of counts and chains, and the camera that keys the plays."""
