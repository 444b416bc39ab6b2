/** A replacement for Shale's 24-bit multiply lowering, for a chip whose fast multiplier has 16 bits. */
package acme.mad16;
