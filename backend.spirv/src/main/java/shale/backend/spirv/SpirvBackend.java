package shale.backend.spirv;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Effect;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Shader;
import shale.ir.api.service.Backend;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.MachineCode;
import shale.ir.api.service.Option;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.Target;
import shale.isa.spirv.Capability;

/** The {@code spirv} target. */
@Component
public final class SpirvBackend implements Backend {
    private static final String ENVIRONMENT = "target-env";
    private static final String DEBUG = "debug";
    private static final String LOWEST = "lowest";
    private static final List<String> ENVIRONMENTS =
            List.of("vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3", LOWEST);

    /** The minor version of SPIR-V that each version of Vulkan takes. */
    private static final int[] VERSIONS = {0, Module.SUBGROUP_VERSION, 5, 6};

    /** The driver compiles the module again, and only it knows the machine and the sizes of workgroups and subgroups. */
    private static final Target TARGET = new Target(
            "spirv",
            128,
            Set.of(),
            (opcode, operandSize, resultSize) -> Operations.isNative(opcode, operandSize),
            Stream.of(
                            IrProperties.SPECIALIZED,
                            IrProperties.IO_SLOTS,
                            IrProperties.SCALAR,
                            IrProperties.OFFSETS,
                            IrProperties.TUNED)
                    .map(Target::without)
                    .collect(Collectors.toSet()),
            Map.of());

    @Override
    public Target target() {
        return TARGET;
    }

    @Override
    public List<Option> options() {
        return List.of(
                Option.ofChoice(
                        ENVIRONMENT,
                        LOWEST,
                        ENVIRONMENTS,
                        "The Vulkan version; lowest is 1.0, or 1.1 for a shader that uses subgroups."),
                Option.ofBoolean(DEBUG, false, "Adds source lines to the module."));
    }

    @Override
    public List<MachineCode> compile(List<Shader> stages, PassContext context) {
        List<MachineCode> modules = new ArrayList<>();
        String environment = context.option(ENVIRONMENT);
        for (Shader shader : stages) {
            int version =
                    environment.equals(LOWEST) ? lowestVersion(shader) : VERSIONS[ENVIRONMENTS.indexOf(environment)];
            modules.add(new SpirvCode(EntryPoint.write(shader, version, context.booleanOption(DEBUG))));
        }
        return modules;
    }

    private static int lowestVersion(Shader shader) {
        int[] version = {0};
        shader.body().walk(instruction -> {
            if (instruction instanceof Intrinsic intrinsic && usesSubgroups(intrinsic)) {
                version[0] = Module.SUBGROUP_VERSION;
            }
        });
        return version[0];
    }

    private static boolean usesSubgroups(Intrinsic intrinsic) {
        return intrinsic.is(IntrinsicOp.LOAD_BUILT_IN)
                ? Interface.capability(intrinsic.get(Attribute.BUILT_IN, BuiltIn.class), false)
                        == Capability.GroupNonUniform
                : intrinsic.effect() == Effect.SUBGROUP;
    }
}
