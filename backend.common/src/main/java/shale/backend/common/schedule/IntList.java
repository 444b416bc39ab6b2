package shale.backend.common.schedule;

import java.util.Arrays;

/** A growing array of ints. */
final class IntList {
    private int[] items = new int[8];
    private int size;

    void add(int item) {
        if (size == items.length) {
            items = Arrays.copyOf(items, 2 * size);
        }
        items[size++] = item;
    }

    int get(int index) {
        return items[index];
    }

    /** Removes an item by putting the last in its place. */
    void remove(int index) {
        items[index] = items[--size];
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }
}
