package shale.ir.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import shale.ir.api.Attribute;
import shale.ir.api.Construct;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.Value;
import shale.ir.api.build.Local;
import shale.ir.api.build.Region;
import shale.ir.api.build.StructuredBuilder;
import shale.ir.api.opcode.Op;
import shale.ir.api.source.SourceFiles;

/** A random structured program over a few integers, which can run by itself and be built as IR. */
final class RandomProgram {
    static final int VARIABLES = 4;
    private static final int MAX_TRIPS = 3;

    private sealed interface Statement {}

    private record Assign(int target, int left, int right, int constant) implements Statement {}

    private record Branch(int variable, int mask, List<Statement> taken, List<Statement> other) implements Statement {}

    private record Nested(boolean repeats, List<Statement> body) implements Statement {}

    private record Leave(int region) implements Statement {}

    private final Random random;
    private final List<Statement> body;

    RandomProgram(long seed) {
        random = new Random(seed);
        body = List.of(new Nested(false, statements(4, 1)));
    }

    private List<Statement> statements(int depth, int regions) {
        List<Statement> list = new ArrayList<>();
        // Now and then, enough exits in a row to make the builder stop nesting them.
        for (int i = random.nextInt(25) == 0 ? 40 : 0; i > 0; i--) {
            list.add(assignment());
            list.add(new Branch(random.nextInt(VARIABLES), 63, List.of(), List.of(new Leave(random.nextInt(regions)))));
        }
        for (int i = random.nextInt(5); i > 0; i--) {
            list.add(
                    switch (depth == 0 ? 0 : random.nextInt(6)) {
                        case 0, 1 -> assignment();
                        case 2, 3, 4 ->
                            new Branch(
                                    random.nextInt(VARIABLES),
                                    1 << random.nextInt(4),
                                    statements(depth - 1, regions),
                                    random.nextBoolean() ? List.of() : statements(depth - 1, regions));
                        default -> new Nested(random.nextBoolean(), statements(depth - 1, regions + 1));
                    });
        }
        if (random.nextInt(4) == 0) {
            list.add(new Leave(random.nextInt(regions)));
        }
        return list;
    }

    private Assign assignment() {
        return new Assign(
                random.nextInt(VARIABLES), random.nextInt(VARIABLES), random.nextInt(VARIABLES), random.nextInt(4));
    }

    int[] run(int[] inputs) {
        int[] variables = inputs.clone();
        run(body, variables, 0);
        return variables;
    }

    /** Returns the region that is being left, or -1. */
    private static int run(List<Statement> statements, int[] variables, int regions) {
        for (Statement statement : statements) {
            int leaving = -1;
            if (statement instanceof Assign assign) {
                variables[assign.target] = assign.constant == 0
                        ? variables[assign.left]
                        : variables[assign.left] * 3 + variables[assign.right] + assign.constant;
            } else if (statement instanceof Branch branch) {
                leaving = run(
                        (variables[branch.variable] & branch.mask) != 0 ? branch.taken : branch.other,
                        variables,
                        regions);
            } else if (statement instanceof Nested nested) {
                for (int trip = nested.repeats ? MAX_TRIPS : 1; trip > 0 && leaving < 0; trip--) {
                    leaving = run(nested.body, variables, regions + 1);
                }
                leaving = leaving == regions ? -1 : leaving;
            } else {
                leaving = ((Leave) statement).region;
            }
            if (leaving >= 0) {
                return leaving;
            }
        }
        return -1;
    }

    /** A vertex shader that reads each variable from the location of its index and writes it back there. */
    Shader build(boolean optimizing) {
        Shader shader = new Shader(Stage.VERTEX, new SourceFiles());
        StructuredBuilder builder = new StructuredBuilder(shader, optimizing);
        Local[] locals = new Local[VARIABLES];
        Arrays.setAll(
                locals,
                i -> builder.declare(
                        builder.emit(Intrinsic.of(IntrinsicOp.LOAD_INPUT).with(Attribute.LOCATION, i), 32, 1)));
        new Translation(builder, locals, new ArrayList<>()).build(body);
        for (int i = 0; i < VARIABLES; i++) {
            builder.emit(Intrinsic.of(IntrinsicOp.STORE_OUTPUT)
                    .with(Role.DATA, builder.read(locals[i]))
                    .with(Attribute.LOCATION, i));
        }
        return shader;
    }

    private record Translation(StructuredBuilder builder, Local[] locals, List<Region> regions) {
        void build(List<Statement> statements) {
            for (Statement statement : statements) {
                if (!builder.isReachable()) {
                    return;
                }
                if (statement instanceof Assign assign) {
                    Value left = builder.read(locals[assign.left]);
                    Value sum = builder.op(
                            Op.IADD, builder.op(Op.IMUL, left, builder.int32(3)), builder.read(locals[assign.right]));
                    builder.write(
                            locals[assign.target],
                            assign.constant == 0 ? left : builder.op(Op.IADD, sum, builder.int32(assign.constant)));
                } else if (statement instanceof Branch branch) {
                    builder.beginIf(builder.op(
                            Op.I2B,
                            builder.op(Op.IAND, builder.read(locals[branch.variable]), builder.int32(branch.mask))));
                    build(branch.taken);
                    if (!branch.other.isEmpty()) {
                        builder.beginElse();
                        build(branch.other);
                    }
                    builder.endIf();
                } else if (statement instanceof Nested nested) {
                    build(nested);
                } else {
                    builder.leave(regions.get(((Leave) statement).region));
                }
            }
        }

        private void build(Nested nested) {
            Local trips = builder.declare(builder.int32(MAX_TRIPS));
            Region region = nested.repeats ? builder.beginLoop(Construct.Hint.NONE) : builder.beginScope();
            if (nested.repeats) {
                builder.beginIf(builder.op(Op.IEQ, builder.read(trips), builder.int32(0)));
                builder.leave(region);
                builder.endIf();
                builder.write(trips, builder.op(Op.ISUB, builder.read(trips), builder.int32(1)));
            }
            regions.add(region);
            build(nested.body);
            regions.remove(regions.size() - 1);
            if (nested.repeats) {
                builder.endLoop();
            } else {
                builder.endScope();
            }
        }
    }
}
