package shale.backend.common;

import static shale.backend.common.Toy.SCALAR;
import static shale.backend.common.Toy.VECTOR;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Path;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.ProgramBuilder;
import shale.backend.common.mir.RegisterClass;
import shale.backend.common.mir.RegisterFile;
import shale.backend.common.mir.Value;
import shale.backend.common.mir.Variable;

/** Makes structured programs for the {@link Toy} target. */
final class RandomProgram {
    private static final int[] SIZES = {1, 1, 1, 1, 2, 2, 3, 4};
    private static final int MAX_DEPTH = 3;

    private final Random random;
    private final ProgramBuilder builder = new ProgramBuilder(Toy.MACHINE);
    private final List<Value> scope = new ArrayList<>();

    private RandomProgram(long seed) {
        random = new Random(seed);
    }

    static Program of(long seed) {
        RandomProgram generator = new RandomProgram(seed);
        generator.scope.add(generator.builder.input(Toy.shape(SCALAR, 2), 2));
        generator.scope.add(generator.builder.input(Toy.shape(VECTOR, 1), 1));
        generator.statements(0);
        for (int i = 0; i < 6; i++) {
            generator.store();
        }
        return generator.builder.finish();
    }

    private void statements(int depth) {
        for (int count = random.nextInt(depth == 0 ? 60 : 14); count > 0; count--) {
            switch (random.nextInt(depth < MAX_DEPTH ? 16 : 14)) {
                case 0, 1 -> collect();
                case 2 -> split();
                case 3, 4 -> store();
                case 5 -> scope.add(builder.copy(anyShape(1), constant(1)));
                case 14 -> branch(depth, random.nextBoolean());
                case 15 -> loop(depth);
                default -> compute();
            }
        }
    }

    private RegisterClass anyShape(int size) {
        return Toy.shape(random.nextBoolean() ? SCALAR : VECTOR, size);
    }

    private RegisterClass anyShape() {
        return anyShape(SIZES[random.nextInt(SIZES.length)]);
    }

    private Constant constant(int size) {
        return new Constant(random.nextLong(), size * SCALAR.unitBits());
    }

    /** A value that can flow into a file: scalars can flow into vectors, but not the other way. */
    private Value pick(RegisterFile reader) {
        while (true) {
            int reach = random.nextBoolean() ? Math.min(5, scope.size()) : scope.size();
            Value value = scope.get(scope.size() - 1 - random.nextInt(reach));
            if (reader.equals(VECTOR) || value.file().equals(SCALAR)) {
                return value;
            }
        }
    }

    private Value pick(RegisterClass shape) {
        for (int attempt = 0; attempt < 8; attempt++) {
            Value value = pick(shape.file());
            if (value.registerClass().equals(shape)) {
                return value;
            }
        }
        Value fresh = builder.newValue(shape);
        add(List.of(fresh), List.of(pick(shape.file())));
        return fresh;
    }

    private Toy add(List<Value> results, List<Operand> operands) {
        Toy toy = builder.add(new Toy(results, operands));
        toy.salt = random.nextInt(1000);
        scope.addAll(results);
        return toy;
    }

    private void compute() {
        RegisterClass shape = anyShape();
        boolean scalar = shape.file().equals(SCALAR);
        List<Value> results = new ArrayList<>(List.of(builder.newValue(shape)));
        List<Operand> operands = new ArrayList<>(List.of(pick(shape.file()), pick(shape.file())));
        int constraint = random.nextInt(10);
        if (constraint <= 1) {
            operands.add(pick(shape));
        } else if (constraint == 2) {
            operands.add(pick(Toy.shape(SCALAR, 2)));
        }
        boolean carries = scalar && random.nextInt(3) == 0;
        if (carries) {
            results.add(builder.newValue(Toy.shape(SCALAR, 2)));
        }
        boolean flagged = random.nextInt(6) == 0;
        if (flagged) {
            add(List.of(), List.of(pick(SCALAR))).writes = Toy.FLAG;
        }
        Toy toy = add(results, operands);
        toy.tied = constraint <= 1 ? 2 : Toy.NO_OPERAND;
        toy.specialOperand = constraint == 2 ? 2 : Toy.NO_OPERAND;
        toy.earlyClobber = constraint == 3;
        toy.fixesResult = carries && random.nextBoolean();
        toy.prefersSpecial = carries;
        toy.latency = random.nextInt(4) == 0 ? 20 : 0;
        toy.reads = (flagged ? Toy.FLAG : 0) | (!scalar && random.nextInt(4) == 0 ? Toy.MEMORY : 0);
        toy.writes = scalar && random.nextBoolean() ? Toy.FLAG : 0;
    }

    private void store() {
        add(List.of(), List.of(pick(VECTOR), pick(VECTOR))).writes = Toy.MEMORY;
    }

    private void collect() {
        RegisterFile file = anyShape().file();
        Operand[] parts = new Operand[2 + random.nextInt(3)];
        int size = 0;
        for (int i = 0; i < parts.length; i++) {
            Value value = pick(file);
            parts[i] = value.size() > 2 ? constant(1 + random.nextInt(2)) : value;
            size += file.units(parts[i].bits());
        }
        scope.add(builder.collect(Toy.shape(file, size), parts));
    }

    private void split() {
        Value whole = pick(VECTOR);
        int size = whole.size() % 2 == 0 && random.nextBoolean() ? 2 : 1;
        scope.addAll(List.of(builder.split(whole, Toy.shape(whole.file(), size))));
    }

    private List<Variable> declare(boolean onlyVectors) {
        List<Variable> variables = new ArrayList<>();
        for (int count = random.nextInt(6); count > 0; count--) {
            RegisterClass shape = anyShape();
            variables.add(builder.declare(onlyVectors ? Toy.shape(VECTOR, shape.size()) : shape));
        }
        return variables;
    }

    private void assign(List<Variable> variables) {
        for (Variable variable : variables) {
            RegisterClass shape = variable.registerClass();
            builder.write(variable, random.nextInt(5) == 0 ? constant(shape.size()) : pick(shape));
        }
    }

    private void reveal(List<Variable> variables) {
        for (Variable variable : variables) {
            if (builder.read(variable) instanceof Value value) {
                scope.add(value);
            }
        }
    }

    private void nested(int depth, List<Variable> variables) {
        int visible = scope.size();
        statements(depth + 1);
        assign(variables);
        scope.subList(visible, scope.size()).clear();
    }

    private void branch(int depth, boolean divergent) {
        List<Variable> variables = declare(divergent);
        add(List.of(), List.of()).terminator = true;
        Block head = builder.block();
        Block merge = new Block();
        for (int arm = 0; arm < 2; arm++) {
            Block block = new Block();
            builder.link(head, block, Path.LANE);
            builder.link(divergent ? builder.block() : head, block, Path.WAVE);
            builder.begin(block);
            nested(depth, variables);
            builder.link(builder.block(), merge, Path.LANE);
            if (!divergent || arm == 1) {
                builder.link(builder.block(), merge, Path.WAVE);
            }
        }
        builder.begin(merge);
        reveal(variables);
        builder.release(variables.size());
    }

    private void loop(int depth) {
        List<Variable> variables = declare(false);
        assign(variables);
        Block header = builder.beginLoop(variables);
        reveal(variables);
        statements(depth + 1);
        add(List.of(), List.of()).terminator = true;
        Block test = builder.block();
        Block latch = new Block();
        Block exit = new Block();
        builder.link(test, latch);
        builder.link(test, exit);
        builder.begin(latch);
        nested(depth, variables);
        builder.linkBack(header, variables);
        builder.endLoop();
        builder.release(variables.size());
        builder.begin(exit);
    }
}
