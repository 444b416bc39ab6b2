package shale.backend.spirv;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Effect;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Operation;
import shale.ir.api.Role;
import shale.ir.api.Scope;
import shale.ir.api.Shader;
import shale.ir.api.SpecValue;
import shale.ir.api.Swizzle;
import shale.ir.api.Variable;
import shale.ir.api.source.Positions;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;
import shale.isa.spirv.Capability;
import shale.isa.spirv.Enumerants;
import shale.isa.spirv.Spv;

/** Writes one shader as a module with one function, handing each instruction to the part that knows it. */
final class EntryPoint {
    private static final int GLSL = 2;
    private static final int GLSL_VERSION = 450;

    private final Shader shader;
    private final Module module;
    private final Constants constants;
    private final Code code;
    private final Specialization specialization;
    private final Interface variables;
    private final Values values;
    private final Operations operations;
    private final Accesses accesses;
    private final Images images;
    private final Lanes lanes;
    private final ControlFlow flow;
    private final int function;
    private final int[] files;
    private long line = Positions.NONE;

    private EntryPoint(Shader shader, int version, boolean debug) {
        this.shader = shader;
        module = new Module(version);
        constants = new Constants(module);
        code = new Code(module, constants, false);
        specialization = new Specialization(module, constants);
        Types types = new Types(module, constants, specialization);
        variables = new Interface(module, types, shader);
        values = new Values(shader, constants);
        operations = new Operations(code);
        accesses = new Accesses(code, types, variables, values);
        images = new Images(code, types, accesses, values);
        lanes = new Lanes(code, accesses, values);
        int nothing = constants.declareType(Spv.TypeVoid);
        function = module.define(
                module.locals, Spv.Function, nothing, 0, constants.declareType(Spv.TypeFunction, nothing));
        int label = module.newId();
        module.locals.add(Spv.Label, label);
        files = new int[debug ? shader.sources().size() : 0];
        flow = new ControlFlow(code, values, label, this::write);
    }

    /** Takes the minor version of SPIR-V, and whether to add source lines. */
    static byte[] write(Shader shader, int version, boolean debug) {
        return new EntryPoint(shader, version, debug).write();
    }

    private byte[] write() {
        for (int i = 0; i < files.length; i++) {
            files[i] = module.newId();
            module.strings.add(
                    Spv.String, new int[] {files[i]}, shader.sources().name(i));
        }
        module.strings.add(Spv.Source, GLSL, GLSL_VERSION);
        module.name(function, "main");
        for (Variable variable : shader.variables()) {
            try {
                variables.of(variable);
            } catch (Unsupported unsupported) {
                throw unsupported.at(shader, variable.position());
            }
        }
        try {
            flow.writeContents(shader.body());
            module.code.add(Spv.Return);
            module.code.add(Spv.FunctionEnd);
            int model = Objects.requireNonNull(Enumerants.EXECUTION_MODELS.get(shader.stage()));
            module.entry.add(Spv.EntryPoint, new int[] {model, function}, "main", variables.listed());
            new ExecutionModes(module, function).write(shader, constants, specialization);
        } catch (Unsupported unsupported) {
            throw unsupported.at(shader, line);
        }
        return module.toBytes();
    }

    private void write(Instruction instruction) {
        long position = instruction.position();
        if (files.length > 0 && position != Positions.NONE && position != line) {
            module.code.add(
                    Spv.Line,
                    files[Positions.file(position)],
                    shader.sources().reportedLine(position),
                    Positions.column(position));
        }
        line = position;
        Typed result = null;
        if (instruction instanceof Operation operation) {
            Typed[] operands = new Typed[operation.operandCount()];
            Arrays.setAll(operands, i -> values.of(operation.operand(i)));
            code.setFlags(operation.flags());
            result = operations.emit(operation.opcode(), operation.bitSize(), operands);
            code.setFlags(0);
        } else if (instruction instanceof Swizzle swizzle) {
            result = code.swizzle(values.of(swizzle.source()), swizzle.components());
        } else if (instruction instanceof SpecValue value) {
            result = specialization.compute(value.expression(), operations);
        } else if (instruction instanceof Intrinsic intrinsic) {
            result = write(intrinsic);
        }
        if (result != null) {
            values.define(instruction, result);
        }
    }

    /** Derefs and resources are written where they are used, so they give nothing here. */
    private @Nullable Typed write(Intrinsic intrinsic) {
        if (!intrinsic.op().hasResult()) {
            writeEffect(intrinsic);
            return null;
        }
        return switch (intrinsic.op()) {
            case RESOURCE -> null;
            case LOAD_BUILT_IN -> accesses.builtIn(intrinsic);
            case LOAD_DEREF -> accesses.load(intrinsic);
            case ATOMIC_DEREF ->
                accesses.atomic(
                        intrinsic,
                        accesses.pointer(intrinsic.deref()),
                        ((Type.Vector) intrinsic.deref().type()).base());
            case ARRAY_LENGTH -> accesses.arrayLength(intrinsic.deref());
            case INTERPOLATE_DEREF -> accesses.interpolate(intrinsic);
            case SAMPLE, GATHER, QUERY_LOD -> images.sample(intrinsic);
            case FETCH, IMAGE_LOAD -> images.read(intrinsic);
            case IMAGE_ATOMIC -> images.atomic(intrinsic);
            case IMAGE_SIZE, IMAGE_LEVELS, IMAGE_SAMPLES -> images.query(intrinsic);
            case DERIVATIVE_X, DERIVATIVE_Y -> lanes.derivative(intrinsic);
            case IS_HELPER -> {
                module.require(Capability.DemoteToHelperInvocation);
                module.require("SPV_EXT_demote_to_helper_invocation");
                yield code.sized(code.emit(Spv.IsHelperInvocationEXT, BaseType.BOOL, 1, 1), intrinsic.bitSize());
            }
            case CLOCK -> {
                module.require(Capability.ShaderClockKHR);
                yield code.emit(Spv.ReadClockKHR, BaseType.UINT, 64, 1, accesses.scope(Scope.SUBGROUP));
            }
            default -> {
                if (intrinsic.effect() != Effect.SUBGROUP) {
                    throw lowered(intrinsic);
                }
                yield lanes.subgroup(intrinsic);
            }
        };
    }

    private void writeEffect(Intrinsic intrinsic) {
        switch (intrinsic.op()) {
            case STORE_DEREF -> accesses.store(intrinsic);
            case IMAGE_STORE -> images.write(intrinsic);
            case BARRIER -> lanes.barrier(intrinsic);
            case TERMINATE -> flow.writeIf(intrinsic.operand(Role.CONDITION), Spv.Kill);
            case DEMOTE -> {
                module.require(Capability.DemoteToHelperInvocation);
                flow.writeIf(intrinsic.operand(Role.CONDITION), Spv.DemoteToHelperInvocation);
            }
            default -> throw lowered(intrinsic);
        }
    }

    private static Unsupported lowered(Intrinsic intrinsic) {
        return new Unsupported("'" + intrinsic.op().mnemonic() + "', from IR that was lowered for another target,");
    }
}
