package shale.frontend.spirv;

import java.util.List;
import shale.ir.api.Builder;
import shale.ir.api.Deref;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.Step;
import shale.ir.api.type.Type;
import shale.ir.core.library.Elementary;
import shale.ir.core.library.Geometry;
import shale.ir.core.library.Matrices;
import shale.ir.core.library.Packing;
import shale.isa.spirv.Enumerants;
import shale.isa.spirv.GlslStd;
import shale.isa.spirv.Spv;

/** Translates the extended instruction sets: GLSL.std.450 and AMD's. */
final class Extended {
    private static final int FIRST_OPERAND = 2;

    private final Translation translation;
    private final Terms terms;
    private final Memory memory;
    private final Builder builder;

    Extended(Translation translation, Terms terms, Memory memory) {
        this.translation = translation;
        this.terms = terms;
        this.memory = memory;
        builder = translation.builder;
    }

    Term evaluate(Statement statement) {
        String set = translation
                .module
                .definition(statement.get(0), Spv.ExtInstImport)
                .string(0);
        int number = statement.get(1);
        if (set.startsWith("NonSemantic.")) {
            return Term.of();
        }
        if (set.equals(Enumerants.AMD_GCN_SET) && number >= 1 && number <= 3) {
            return new Term.Plain(
                    number == 3
                            ? builder.emit(Intrinsic.of(IntrinsicOp.CLOCK), 64, 1)
                            : builder.op(number == 1 ? Op.CUBE_FACE_INDEX : Op.CUBE_FACE_COORD, operand(statement, 0)));
        }
        GlslStd instruction = set.equals(GlslStd.SET) ? GlslStd.of(number) : null;
        if (instruction == null) {
            throw Refusal.unsupported("instruction " + number + " of the set '" + set + "'");
        }
        return switch (instruction) {
            case Determinant ->
                new Term.Plain(Matrices.determinant(
                        builder, terms.get(statement.get(FIRST_OPERAND)).columns()));
            case MatrixInverse ->
                Term.of(Matrices.inverse(
                        builder, terms.get(statement.get(FIRST_OPERAND)).columns()));
            case ModfStruct, FrexpStruct -> split(instruction == GlslStd.ModfStruct, operand(statement, 0));
            case Modf, Frexp -> {
                List<Term> parts = split(instruction == GlslStd.Modf, operand(statement, 0))
                        .parts();
                memory.store(statement.get(FIRST_OPERAND + 1), parts.get(1), Memory.Operands.NONE);
                yield parts.get(0);
            }
            case InterpolateAtCentroid, InterpolateAtSample, InterpolateAtOffset ->
                new Term.Plain(interpolate(instruction, statement));
            default ->
                new Term.Plain(apply(
                        instruction,
                        translation.types.vector(statement.type()).bitSize(),
                        terms.values(statement, FIRST_OPERAND)));
        };
    }

    private Value operand(Statement statement, int index) {
        return terms.value(statement.get(FIRST_OPERAND + index));
    }

    private Term split(boolean wholePart, Value value) {
        if (!wholePart) {
            return Term.of(builder.op(Op.FREXP_SIG, value), builder.op(Op.FREXP_EXP, value));
        }
        Value whole = builder.op(Op.FTRUNC, value);
        return Term.of(builder.op(Op.FSUB, value, whole), whole);
    }

    private Value interpolate(GlslStd instruction, Statement statement) {
        Deref input = memory.deref(terms.get(statement.get(FIRST_OPERAND)).as(Term.Pointer.class));
        Intrinsic.Draft draft = Intrinsic.of(IntrinsicOp.INTERPOLATE_DEREF).with(Role.DEREF, input);
        if (instruction != GlslStd.InterpolateAtCentroid) {
            draft.with(instruction == GlslStd.InterpolateAtOffset ? Role.OFFSET : Role.SAMPLE, operand(statement, 1));
        }
        Type.Vector type = (Type.Vector) input.type();
        return builder.emit(draft, type.bitSize(), type.width());
    }

    private Value apply(GlslStd instruction, int bitSize, Value[] x) {
        Op op = instruction.op();
        if (op != null) {
            return Operations.apply(translation, op, bitSize, x);
        }
        return switch (instruction) {
            case Radians -> Elementary.scale(builder, x[0], Math.PI / 180);
            case Degrees -> Elementary.scale(builder, x[0], 180 / Math.PI);
            case Tan -> Elementary.tan(builder, x[0]);
            case Asin -> Elementary.asin(builder, x[0]);
            case Acos -> Elementary.acos(builder, x[0]);
            case Atan -> Elementary.atan(builder, x[0]);
            case Atan2 -> Elementary.atan2(builder, x[0], x[1]);
            case Sinh -> Elementary.sinh(builder, x[0]);
            case Cosh -> Elementary.cosh(builder, x[0]);
            case Tanh -> Elementary.tanh(builder, x[0]);
            case Asinh -> Elementary.asinh(builder, x[0]);
            case Acosh -> Elementary.acosh(builder, x[0]);
            case Atanh -> Elementary.atanh(builder, x[0]);
            case Exp -> Elementary.exp(builder, x[0]);
            case Log -> Elementary.log(builder, x[0]);
            case FClamp, NClamp -> builder.op(Op.FMIN, builder.op(Op.FMAX, x[0], x[1]), x[2]);
            case UClamp -> builder.op(Op.UMIN, builder.op(Op.UMAX, x[0], x[1]), x[2]);
            case SClamp -> builder.op(Op.IMIN, builder.op(Op.IMAX, x[0], x[1]), x[2]);
            case Step -> Elementary.step(builder, x[0], x[1]);
            case SmoothStep -> Elementary.smoothstep(builder, x[0], x[1], x[2]);
            case PackSnorm4x8, PackSnorm2x16 -> Packing.packNormalized(builder, x[0], true);
            case PackUnorm4x8, PackUnorm2x16 -> Packing.packNormalized(builder, x[0], false);
            case UnpackSnorm4x8, UnpackUnorm4x8 ->
                Packing.unpackNormalized(builder, x[0], 4, instruction == GlslStd.UnpackSnorm4x8);
            case UnpackSnorm2x16, UnpackUnorm2x16 ->
                Packing.unpackNormalized(builder, x[0], 2, instruction == GlslStd.UnpackSnorm2x16);
            case PackHalf2x16 -> Packing.packHalves(builder, x[0]);
            case UnpackHalf2x16 -> Packing.unpackHalves(builder, x[0]);
            case PackDouble2x32, UnpackDouble2x32 ->
                builder.bitcast(x[0], instruction == GlslStd.PackDouble2x32 ? 64 : 32);
            case Length -> Geometry.length(builder, x[0]);
            case Distance -> Geometry.distance(builder, x[0], x[1]);
            case Cross -> Geometry.cross(builder, x[0], x[1]);
            case Normalize -> Geometry.normalize(builder, x[0]);
            case FaceForward -> Geometry.faceForward(builder, x[0], x[1], x[2]);
            case Reflect -> Geometry.reflect(builder, x[0], x[1]);
            case Refract -> Geometry.refract(builder, x[0], x[1], x[2]);
            default -> throw Refusal.unsupported("'" + instruction + "'");
        };
    }
}
