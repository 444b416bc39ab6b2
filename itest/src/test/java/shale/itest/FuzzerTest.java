package shale.itest;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import shale.ir.api.Builder;
import shale.ir.api.Shader;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.MachineCode;
import shale.launcher.fuzz.Fuzzer;
import shale.launcher.fuzz.RandomKernel;
import shale.launcher.run.Machine;
import shale.sim.core.Executable;
import shale.sim.core.Simulator;

class FuzzerTest {
    /** Runs IR as the interpreter does, once a planted fault has changed it. */
    private record Miscompiling(Simulator interpreter) implements Simulator {
        @Override
        public boolean runs(String target) {
            return interpreter.runs(target);
        }

        @Override
        public Executable load(String target, Shader shader, MachineCode code) {
            shader.body().walk(instruction -> {
                if (instruction.is(Op.UMIN)) {
                    instruction.replaceWith(
                            new Builder(shader).before(instruction).op(Op.IMIN, instruction.operands()));
                }
            });
            return interpreter.load(target, shader, code);
        }
    }

    @Test
    void findsAndShrinksAPlantedFault() {
        Machine reference = Machine.find("interp", Fixture.host().services(Simulator.class), List.of());
        Machine faulty = new Machine("interp", new Miscompiling(reference.simulator()));
        Fuzzer fuzzer =
                new Fuzzer(Fixture.compiler(), sources -> CompileRequest.draft().sources(sources), reference, faulty);
        long seed = LongStream.range(0, 100)
                .filter(tried -> fuzzer.check(tried).isPresent())
                .findFirst()
                .orElseThrow();
        String report = fuzzer.check(seed).orElseThrow();
        assertTrue(report.contains("the buffer differs at byte") && report.contains("min("), report);
        assertTrue(report.length() < RandomKernel.of(seed).length(), report);
    }
}
