package shale.backend.common.mir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IndexSetTest {
    @Test
    void searchesAgreeWithBitSet() {
        Random random = new Random(1);
        for (int size : new int[] {1, 63, 64, 65, 128, 200}) {
            IndexSet set = new IndexSet(size);
            BitSet expected = new BitSet();
            for (int index = 0; index < size; index++) {
                set.add(index);
                expected.set(index);
                assertAgrees(expected, set, size);
            }
            for (int step = 0; step < 2 * size; step++) {
                int index = random.nextInt(size);
                set.remove(index);
                expected.clear(index);
                assertAgrees(expected, set, size);
            }
        }
    }

    private static void assertAgrees(BitSet expected, IndexSet set, int size) {
        for (int from = 0; from <= size + 1; from++) {
            assertEquals(expected.nextSetBit(from), set.next(from));
            assertEquals(expected.nextClearBit(from), set.nextAbsent(from));
        }
    }
}
