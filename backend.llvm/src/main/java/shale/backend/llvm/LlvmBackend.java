package shale.backend.llvm;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Shader;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.Backend;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.MachineCode;
import shale.ir.api.service.Option;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PipelineState;
import shale.ir.api.service.Target;
import shale.isa.gcn.Chip;
import shale.isa.gcn.layout.DescriptorLayout;

/** The {@code llvm} target. It takes scalar IR, as the GCN backend does, and shares that one's ABI. */
@Component
public final class LlvmBackend implements Backend {
    private static final String CHIP = "chip";
    private static final int ACCESS_BYTES = 16;

    private static final Target TARGET = new Target(
            "llvm",
            Chip.WAVE_SIZE,
            Set.of(
                    IrProperties.SPECIALIZED,
                    IrProperties.IO_SLOTS,
                    IrProperties.SCALAR,
                    IrProperties.OFFSETS,
                    IrProperties.NATIVE_OPERATIONS),
            (opcode, operandSize, resultSize) ->
                    opcode instanceof Op op && Operations.accepts(op, operandSize, resultSize),
            Set.of(),
            Map.of(
                    Target.ACCESS_BYTES,
                    ACCESS_BYTES,
                    Target.ACCESS_ALIGNMENT,
                    Integer.BYTES,
                    Target.SHARED_BYTES,
                    Chip.LDS_LIMIT));

    @Override
    public Target target() {
        return TARGET;
    }

    @Override
    public List<Option> options() {
        List<String> chips = List.of(Chip.GFX900.targetName(), Chip.GFX803.targetName());
        return List.of(Option.ofChoice(CHIP, chips.get(0), chips, "The processor whose ABI the code follows."));
    }

    @Override
    public List<MachineCode> compile(List<Shader> stages, PassContext context) {
        Chip chip = Chip.valueOf(context.option(CHIP).toUpperCase(Locale.ROOT));
        return List.copyOf(translate(stages, chip, context.state()));
    }

    /** A module for each stage of a program that has been lowered for this target. */
    public static List<LlvmModule> translate(List<Shader> stages, Chip chip, PipelineState state) {
        DescriptorLayout layout = DescriptorLayout.of(stages, state);
        return stages.stream()
                .map(shader -> Translator.translate(shader, chip, layout, state))
                .toList();
    }
}
