package shale.frontend.glsl.lower;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Operation;
import shale.ir.api.Phi;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.opcode.Op;

/** Marks everything that goes into a {@code precise} or {@code invariant} value as exact, once the shader is built. */
final class Exactness {
    private final Deque<Value> pending = new ArrayDeque<>();

    void require(Datum datum) {
        datum.forEach(pending::add);
    }

    void apply(Shader shader) {
        if (pending.isEmpty()) {
            return;
        }
        Map<Variable, List<Value>> stored = new HashMap<>();
        shader.body().walk(instruction -> {
            if (instruction instanceof Intrinsic store && store.is(IntrinsicOp.STORE_DEREF)) {
                stored.computeIfAbsent(store.deref().variable(), unseen -> new ArrayList<>())
                        .add(store.operand(Role.DATA));
            }
        });
        BitSet seen = new BitSet();
        for (Value value = pending.poll(); value != null; value = pending.poll()) {
            if (!seen.get(value.id())) {
                seen.set(value.id());
                follow(value, stored);
            }
        }
    }

    private void follow(Value value, Map<Variable, List<Value>> stored) {
        if (value instanceof Phi phi) {
            for (Instruction source : phi.index() < 0 ? List.<Instruction>of() : phi.sources()) {
                pending.add(source.operand(phi.index()));
            }
        } else if (value instanceof Intrinsic load && load.is(IntrinsicOp.LOAD_DEREF)) {
            pending.addAll(Objects.requireNonNullElse(stored.remove(load.deref().variable()), List.of()));
        } else if (value instanceof Instruction instruction) {
            if (instruction instanceof Operation operation && !operation.is(Op.VEC)) {
                operation.setFlags(Operation.EXACT);
            }
            pending.addAll(List.of(instruction.operands()));
        }
    }
}
