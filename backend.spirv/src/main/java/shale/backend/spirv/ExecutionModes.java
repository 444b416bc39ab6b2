package shale.backend.spirv;

import shale.ir.api.BuiltIn;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.Variable;
import shale.ir.api.opcode.FloatMode;
import shale.ir.api.opcode.Rounding;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.SpecExpression;
import shale.isa.spirv.Capability;
import shale.isa.spirv.Decoration;
import shale.isa.spirv.Enumerants;
import shale.isa.spirv.ExecutionMode;
import shale.isa.spirv.Spv;

/** Writes how an entry point asks to be run. */
record ExecutionModes(Module module, int function) {
    void write(Shader shader, Constants constants, Specialization specialization) {
        if (shader.stage() == Stage.FRAGMENT) {
            writeFragment(shader);
        } else if (shader.stage() == Stage.COMPUTE) {
            add(ExecutionMode.LocalSize, shader.workgroupSize(0), shader.workgroupSize(1), shader.workgroupSize(2));
            if (!shader.workgroupSize().stream().allMatch(SpecExpression.Literal.class::isInstance)) {
                int[] sizes = shader.workgroupSize().stream()
                        .mapToInt(specialization::size)
                        .toArray();
                int size = constants.declare(Spv.SpecConstantComposite, constants.type(BaseType.UINT, 32, 3), sizes);
                module.decorate(size, Decoration.BuiltIn, Enumerants.WORKGROUP_SIZE);
            }
        }
        for (int bitSize = 16; bitSize <= 64; bitSize *= 2) {
            FloatMode mode = shader.floatModes().of(bitSize);
            addIf(mode.denormals(), Capability.DenormPreserve, ExecutionMode.DenormPreserve, bitSize);
            addIf(
                    mode.specials(),
                    Capability.SignedZeroInfNanPreserve,
                    ExecutionMode.SignedZeroInfNanPreserve,
                    bitSize);
            addIf(
                    mode.rounding() == Rounding.TOWARD_ZERO,
                    Capability.RoundingModeRTZ,
                    ExecutionMode.RoundingModeRTZ,
                    bitSize);
        }
    }

    private void writeFragment(Shader shader) {
        add(ExecutionMode.OriginUpperLeft);
        for (Shader.Flag flag : shader.flags()) {
            if (flag == Shader.Flag.ORIGIN_LOWER_LEFT || flag == Shader.Flag.PIXEL_CENTER_INTEGER) {
                throw new Unsupported("OpenGL's convention for fragment coordinates");
            }
            ExecutionMode mode = Enumerants.FLAGS.get(flag);
            if (mode != null) {
                add(mode);
            }
        }
        for (Variable variable : shader.variables()) {
            addIf(variable.placement() == BuiltIn.FRAG_DEPTH, Capability.Shader, ExecutionMode.DepthReplacing);
            addIf(
                    variable.placement() == BuiltIn.FRAG_STENCIL,
                    Capability.StencilExportEXT,
                    ExecutionMode.StencilRefReplacingEXT);
        }
    }

    private void addIf(boolean wanted, Capability capability, ExecutionMode mode, int... operands) {
        if (wanted) {
            module.require(capability);
            add(mode, operands);
        }
    }

    private void add(ExecutionMode mode, int... operands) {
        module.entry.add(Spv.ExecutionMode, Code.prefixed(operands, function, mode.number()));
    }
}
