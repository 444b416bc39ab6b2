package shale.backend.common.allocate;

/**
 * How much of a file the allocator may use. Demand plus the largest alignment less one must not exceed the capacity.
 *
 * @param goal the units that cost nothing to use
 * @param tolerated the units that it uses, if a vector finds no room within the goal, before it splits live ranges
 * @param capacity the units in general use
 * @param extent the units that exist; those from the capacity on are special, and used only when asked for by number
 */
public record Allowance(int goal, int tolerated, int capacity, int extent) {}
