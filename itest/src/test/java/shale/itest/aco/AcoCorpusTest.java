package shale.itest.aco;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Encoder;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Trait;
import shale.sim.core.SimulationException;
import shale.sim.gcn.check.Code;

/** The wait and hazard checks must accept all of another compiler's code, and miss little that is taken out of it. */
@Tag("outside")
class AcoCorpusTest {
    private static final int FILES = 472;
    private static final int NOP = 0xbf800000;
    private static final int SAMPLES_OF_EACH_KIND = 4;

    private int waits;
    private int waitsCaught;
    private int nops;
    private int nopsCaught;

    @ParameterizedTest
    @EnumSource
    void theChecksAcceptTheCorpusAndNoticeRemovals(Chip chip, @TempDir Path folder)
            throws IOException, InterruptedException {
        List<AcoProgram> programs = AcoProgram.compile(AcoProgram.shared().resolve("corpus"), chip, folder);
        assertEquals(FILES, programs.size());
        Random random = new Random(1);
        for (AcoProgram program : programs) {
            Code code =
                    assertDoesNotThrow(() -> Code.checked(program.code(), program.code().length, chip), program.name());
            for (int index : sample(code, Opcode.S_WAITCNT, random)) {
                waits++;
                waitsCaught += refuses(program, words(program).putInt(code.offset(index), NOP)) ? 1 : 0;
            }
            for (int index : sample(code, Opcode.S_NOP, random)) {
                nops++;
                nopsCaught += refuses(program, withoutNop(code, index)) ? 1 : 0;
            }
        }
        System.out.printf("%s: caught %d of %d waits and %d of %d nops%n", chip, waitsCaught, waits, nopsCaught, nops);
        assertTrue(waitsCaught > 0.95 * waits, waitsCaught + " of " + waits + " waits");
        assertTrue(nopsCaught > 0.95 * nops, nopsCaught + " of " + nops + " nops");
    }

    /** Waits beside a barrier order memory, not registers, and are left out. */
    private static List<Integer> sample(Code code, Opcode opcode, Random random) {

        List<Integer> found = IntStream.range(1, code.size() - 1)
                .filter(index -> code.get(index).opcode() == opcode)
                .filter(index -> code.get(index - 1).opcode() != Opcode.S_BARRIER
                        && code.get(index + 1).opcode() != Opcode.S_BARRIER)
                .boxed()
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(found, random);
        return found.subList(0, Math.min(found.size(), SAMPLES_OF_EACH_KIND));
    }

    private static ByteBuffer withoutNop(Code code, int nop) {
        Encoder encoder = new Encoder(code.chip());
        IntUnaryOperator position = index -> code.offset(index) / Integer.BYTES - (index > nop ? 1 : 0);
        for (int index = 0; index < code.size(); index++) {
            if (index != nop) {
                encoder.add(code.get(index));
            }
            if (code.get(index).opcode().has(Trait.BRANCH)) {
                encoder.patchBranch(position.applyAsInt(index), position.applyAsInt(code.target(index)));
            }
        }
        return ByteBuffer.wrap(encoder.toBytes());
    }

    private static ByteBuffer words(AcoProgram program) {
        return ByteBuffer.wrap(program.code().clone()).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static boolean refuses(AcoProgram program, ByteBuffer changed) {
        try {
            Code.checked(changed.array(), changed.capacity(), program.chip());
            return false;
        } catch (SimulationException e) {
            return e.getMessage().contains(" wait ");
        }
    }
}
