package shale.opt.scalar;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Builder;
import shale.ir.api.Construct;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Operation;
import shale.ir.api.Phi;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Swizzle;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;

/** Scalarizes one shader, from its start to its end. The vectors go when all their users have been rebuilt. */
final class Splitter {
    private final Shader shader;
    private final Builder builder;
    private final Builder extractor;
    private final Demand demand;

    /** The scalars of each vector, by id; null for a component that is not needed. */
    private final Value[][] parts;

    private final List<Instruction> replaced = new ArrayList<>();

    Splitter(Shader shader) {
        this.shader = shader;
        builder = new Builder(shader);
        extractor = new Builder(shader);
        demand = new Demand(shader);
        parts = new Value[shader.valueCount()][];
    }

    void run() {
        shader.body().walk(this::visit);
        for (Instruction instruction : replaced) {
            if (instruction instanceof Construct construct) {
                construct.removeResults(phi -> phi.width() > 1);
                if (construct instanceof Loop loop) {
                    loop.removeParameters(phi -> phi.width() > 1);
                }
            } else {
                instruction.remove();
            }
        }
    }

    private void visit(Instruction instruction) {
        if (instruction instanceof Construct construct) {
            splitPhis(construct);
        } else if (instruction instanceof Jump jump) {
            setPhis(jump);
        } else if (instruction.width() > 1 && Demand.isSplit(instruction)) {
            split(instruction);
        } else if (instruction instanceof Swizzle swizzle && !isKept(swizzle.source())) {
            swizzle.replaceWith(part(swizzle.source(), swizzle.component(0)));
        } else if (!(instruction instanceof Operation operation && reduce(operation))) {
            keepWhole(instruction);
        }
    }

    /** Whether a vector stays, and can only be taken apart by swizzles. Scalar code is then left as it is. */
    private static boolean isKept(Value vector) {
        return vector instanceof Instruction && vector.width() > 1 && !vector.is(Op.VEC) && !Demand.isSplit(vector);
    }

    private Value part(Value vector, int component) {
        if (isKept(vector)) {
            return extracted((Instruction) vector, component);
        }
        if (vector.width() == 1 || !Demand.isSplit(vector)) {
            return builder.component(vector, component);
        }
        Value part = parts[vector.id()][component];
        return part != null ? part : shader.undefined(vector.bitSize(), 1);
    }

    private Value extracted(Instruction vector, int component) {
        if (parts[vector.id()] == null) {
            parts[vector.id()] = new Value[vector.width()];
        }
        Value[] scalars = parts[vector.id()];
        if (scalars[component] == null) {
            scalars[component] = extractor.after(vector).component(vector, component);
        }
        return scalars[component];
    }

    private void split(Instruction vector) {
        builder.before(vector);
        Value[] scalars = new Value[vector.width()];
        for (int i = 0; i < scalars.length; i++) {
            if (demand.needs(vector, i)) {
                scalars[i] = scalarOf(vector, i);
            }
        }
        parts[vector.id()] = scalars;
        replaced.add(vector);
    }

    private Value scalarOf(Instruction vector, int component) {
        if (vector instanceof Swizzle swizzle) {
            return part(swizzle.source(), swizzle.component(component));
        }
        if (vector instanceof Intrinsic intrinsic) {
            Value data = part(intrinsic.operand(Role.DATA), component);
            return builder.emit(intrinsic.draft().with(Role.DATA, data), vector.bitSize(), 1);
        }

        Value[] operands = new Value[vector.operandCount()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = part(vector.operand(i), component);
        }
        return builder.insert(vector.copy(shader, operands));
    }

    /** Expands an operation that reduces vectors to a scalar, and says whether it is one. */
    private boolean reduce(Operation operation) {
        if (!(operation.opcode() instanceof Op op)) {
            return false;
        }
        switch (op) {
            case FDOT, FDPH -> reduce(operation, Op.FMUL, Op.FADD);
            case BALL_FEQUAL -> reduce(operation, Op.FEQ, Op.IAND);
            case BALL_IEQUAL -> reduce(operation, Op.IEQ, Op.IAND);
            case BANY_FNEQUAL -> reduce(operation, Op.FNE, Op.IOR);
            case BANY_INEQUAL -> reduce(operation, Op.INE, Op.IOR);
            default -> {
                return false;
            }
        }
        return true;
    }

    /** A component that only the second operand has joins as it is. */
    private void reduce(Operation operation, Op pair, Op join) {
        builder.before(operation);
        Value left = operation.operand(0);
        Value right = operation.operand(1);
        int size = operation.bitSize();
        Value result = builder.op(pair, size, part(left, 0), part(right, 0));
        for (int i = 1; i < right.width(); i++) {
            Value term = i < left.width() ? builder.op(pair, size, part(left, i), part(right, i)) : part(right, i);
            result = builder.op(join, size, result, term);
        }
        operation.replaceWith(result);
    }

    private void keepWhole(Instruction instruction) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            Value operand = instruction.operand(i);
            if (operand.width() > 1 && Demand.isSplit(operand)) {
                Value[] scalars = new Value[operand.width()];
                Arrays.setAll(scalars, component -> part(operand, component));
                instruction.setOperand(i, builder.before(instruction).vector(scalars));
            }
        }
    }

    private void splitPhis(Construct construct) {
        replaced.add(construct);
        for (int i = 0, count = construct.results().size(); i < count; i++) {
            Phi result = construct.results().get(i);
            splitPhi(result, c -> demand.needs(result, c) ? construct.addResult(result.bitSize(), 1) : null);
        }
        if (construct instanceof Loop loop) {
            for (int i = 0, count = loop.parameters().size(); i < count; i++) {
                Value initial = loop.operand(i);
                splitPhi(loop.parameters().get(i), c -> loop.addParameter(part(initial, c)));
            }
        }
    }

    private void splitPhi(Phi phi, IntFunction<@Nullable Value> scalar) {
        if (phi.width() > 1) {
            parts[phi.id()] = new Value[phi.width()];
            Arrays.setAll(parts[phi.id()], scalar);
        }
    }

    private void setPhis(Jump jump) {
        for (Phi phi : jump.phis()) {
            for (int i = 0; phi.width() > 1 && i < phi.width(); i++) {
                if (parts[phi.id()][i] instanceof Phi scalar) {
                    jump.setOperand(scalar.index(), part(jump.operand(phi.index()), i));
                }
            }
        }
    }
}
