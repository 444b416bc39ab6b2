package shale.backend.llvm;

import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import shale.ir.api.service.MachineCode;
import shale.isa.gcn.abi.Launch;
import shale.isa.gcn.abi.LaunchReport;

/**
 * One stage as LLVM IR.
 *
 * @param launch how to launch what LLVM makes of it, less the size of the code, its registers and its scratch memory
 */
public record LlvmModule(String text, int instructions, Launch launch) implements MachineCode {
    @Override
    public byte[] bytes() {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public String listing(Set<Annotation> annotations) {
        return text;
    }

    /** No registers are allocated yet, so there is no count of waves. */
    @Override
    public Map<String, Long> statistics() {
        Map<String, Long> figures = new LinkedHashMap<>();
        figures.put("instructions", (long) instructions);
        figures.put("code_bytes", (long) text.length());
        figures.put("waves", 0L);
        return figures;
    }

    @Override
    public Map<String, Object> launchSettings() {
        return LaunchReport.of(launch);
    }
}
