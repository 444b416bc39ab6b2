package shale.sim.core;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shale.ir.api.Instruction;
import shale.ir.api.Shader;
import shale.ir.api.service.MachineCode;

/** What compiling for the interpreter gives: no bytes, and a count of IR instructions. */
public record NoCode(Shader shader) implements MachineCode {
    /** The name of the interpreter's target. */
    public static final String TARGET = "interp";

    @Override
    public byte[] bytes() {
        return new byte[0];
    }

    @Override
    public String listing(Set<Annotation> annotations) {
        return "// The interpreter has no machine code: it runs the IR, which --emit ir shows.\n";
    }

    @Override
    public Map<String, Long> statistics() {
        List<Instruction> instructions = new ArrayList<>();
        shader.body().walk(instructions::add);
        Map<String, Long> statistics = new LinkedHashMap<>();
        statistics.put("instructions", (long) instructions.size());
        statistics.put("code_bytes", 0L);
        statistics.put("waves", 1L);
        return statistics;
    }
}
