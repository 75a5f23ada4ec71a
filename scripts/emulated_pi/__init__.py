"""The wheel, run on QEMU's Raspberry Pi 3 with a real kernel and the real lgpio."""
