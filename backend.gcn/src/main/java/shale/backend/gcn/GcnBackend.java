package shale.backend.gcn;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shale.backend.gcn.finish.Finisher;
import shale.backend.gcn.select.StageSelector;
import shale.backend.gcn.select.alu.NativeOperations;
import shale.ir.api.Shader;
import shale.ir.api.service.Backend;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.MachineCode;
import shale.ir.api.service.Option;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.Target;
import shale.isa.gcn.Chip;
import shale.isa.gcn.layout.DescriptorLayout;

/** Compiles for one GCN chip: lays out the descriptors, then selects and finishes each stage. */
abstract class GcnBackend implements Backend {
    private static final int VECTOR_ACCESS_BYTES = 16;
    private static final int SCALAR_ACCESS_BYTES = 64;

    private final Chip chip;
    private final Target target;

    GcnBackend(Chip chip) {
        this.chip = chip;
        target = new Target(
                chip.targetName(),
                Chip.WAVE_SIZE,
                Set.of(
                        IrProperties.SPECIALIZED,
                        IrProperties.IO_SLOTS,
                        IrProperties.SCALAR,
                        IrProperties.OFFSETS,
                        IrProperties.NATIVE_OPERATIONS),
                new NativeOperations(),
                Set.of("scalar-multiply"),
                Map.ofEntries(
                        Map.entry(Target.BOOLEAN_BITS, 1),
                        Map.entry(Target.ACCESS_BYTES, VECTOR_ACCESS_BYTES),
                        Map.entry(Target.UNIFORM_ACCESS_BYTES, SCALAR_ACCESS_BYTES),
                        Map.entry(Target.ACCESS_ALIGNMENT, Integer.BYTES),
                        Map.entry(Target.SHARED_BYTES, Chip.LDS_LIMIT),
                        Map.entry("scalar-registers", Chip.SGPR_LIMIT),
                        Map.entry("vector-registers", Chip.VGPR_LIMIT)));
    }

    @Override
    public Target target() {
        return target;
    }

    @Override
    public List<Option> options() {
        return Finisher.OPTIONS;
    }

    @Override
    public List<MachineCode> compile(List<Shader> stages, PassContext context) {
        DescriptorLayout layout = DescriptorLayout.of(stages, context.state());
        List<MachineCode> code = new ArrayList<>();
        for (Shader shader : stages) {
            code.add(Finisher.finish(
                    needsScratch -> StageSelector.select(shader, chip, layout, context, needsScratch),
                    chip,
                    shader,
                    context));
        }
        return code;
    }
}
