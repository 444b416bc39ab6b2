package shale.backend.ir3;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shale.backend.ir3.finish.Finisher;
import shale.backend.ir3.select.Descriptors;
import shale.backend.ir3.select.NativeOperations;
import shale.backend.ir3.select.StageSelector;
import shale.ir.api.Shader;
import shale.ir.api.service.Backend;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.MachineCode;
import shale.ir.api.service.Option;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.Target;
import shale.ir.core.analysis.SetLayout;
import shale.isa.ir3.abi.Chip;

/** Compiles for one Adreno chip: lays out the descriptors, then selects and finishes each stage. */
abstract class Ir3Backend implements Backend {
    private static final int ACCESS_BYTES = 16;
    private static final String PREAMBLE = "preamble";

    private final Chip chip;
    private final Target target;

    Ir3Backend(Chip chip) {
        this.chip = chip;
        target = new Target(
                chip.target(),
                Chip.WAVE_SIZE,
                Set.of(
                        IrProperties.SPECIALIZED,
                        IrProperties.IO_SLOTS,
                        IrProperties.SCALAR,
                        IrProperties.OFFSETS,
                        IrProperties.NATIVE_OPERATIONS),
                new NativeOperations(),
                Set.of("half-precision", "preamble", "delay-slots"),
                Map.of(
                        Target.BOOLEAN_BITS,
                        1,
                        Target.ACCESS_BYTES,
                        ACCESS_BYTES,
                        Target.ACCESS_ALIGNMENT,
                        Integer.BYTES,
                        Target.SHARED_BYTES,
                        Chip.SHARED_BYTES));
    }

    @Override
    public Target target() {
        return target;
    }

    @Override
    public List<Option> options() {
        List<Option> options = new ArrayList<>(Finisher.OPTIONS);
        options.add(Option.ofBoolean(PREAMBLE, true, "Compute once what is the same for all invocations"));
        return options;
    }

    @Override
    public List<MachineCode> compile(List<Shader> stages, PassContext context) {
        SetLayout layout = Descriptors.layout(stages, context.state());
        boolean preamble = context.optimizing() && context.booleanOption(PREAMBLE);
        List<MachineCode> code = new ArrayList<>();
        for (Shader shader : stages) {
            code.add(Finisher.finish(StageSelector.select(shader, chip, layout, preamble), chip, shader, context));
        }
        return code;
    }
}
