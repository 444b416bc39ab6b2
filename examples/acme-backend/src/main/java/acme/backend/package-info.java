/**
 * The target {@code acme1}: a scalar machine for compute shaders on buffers, with its simulator. Registers have 64 bits,
 * and there are as many as a program asks for.
 */
package acme.backend;
