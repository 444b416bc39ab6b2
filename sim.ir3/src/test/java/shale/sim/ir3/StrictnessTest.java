package shale.sim.ir3;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shale.sim.core.SimulationException;

class StrictnessTest {
    private static final String STORE = "stib.b.untyped.1d.u32.1.imm.base0 r1.x, r0.x, 0; end";

    private static ByteBuffer run(String program) {
        return Listing.assemble(program.replace("STORE", STORE)).run(new byte[256], 2);
    }

    @Test
    void lanesBranchApartAndJoin() {
        ByteBuffer words = run("""
                mov.u32u32 r1.x, 7; cmps.u.lt p0.x, r0.x, 2; (rpt5)nop; br p0.x, #l5; mul.u24 r1.x, r0.x, r0.x;
                (jp)(rpt5)nop; STORE""");
        assertEquals(
                List.of(7, 7, 4, 63 * 63),
                List.of(words.getInt(0), words.getInt(4), words.getInt(8), words.getInt(252)));
    }

    @Test
    void halfRegistersAliasFullOnes() {
        assertEquals(
                0x0005_0003,
                run("mov.u16u16 hr2.x, 3; mov.u16u16 hr2.y, 5; (rpt5)nop; STORE")
                        .getInt(0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 more delay slots | (nop2) add.u r1.y, r0.x, 1; add.u r1.x, r1.y, 1; end
            1 more delay slots | mov.u32u32 r1.x, 1; (rpt4)nop; STORE
            3 more delay slots | (nop3) add.u r1.y, r0.x, 1; add.u hr2.x, hr2.z, h(1); end
            needs (ss) for the result in r1.x | rcp r1.x, r0.x; add.f r1.y, r1.x, r1.x; end
            needs (ss) before it overwrites r0.x | rcp r1.x, r0.x; mov.u32u32 r0.x, 0; end
            needs (sy) for the result in r1.x | ldib.b.untyped.1d.u32.1.imm.base0 r1.x, r0.x, 0; (ss)nop; STORE
            needs (jp) | cmps.u.lt p0.x, r0.x, 2; (rpt5)nop; br p0.x, #l4; nop; end
            undefined in lane 0 | add.u r1.x, r1.y, 1; (rpt5)nop; STORE
            beyond the 2 declared | mov.u32u32 r2.x, 0; end
            leads out of the program | nop
            """)
    void brokenRulesAreNamed(String message, String program) {
        String actual =
                assertThrows(SimulationException.class, () -> run(program)).getMessage();
        assertTrue(actual.contains(message), actual);
    }
}
