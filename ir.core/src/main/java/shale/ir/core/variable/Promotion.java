package shale.ir.core.variable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Attribute;
import shale.ir.api.Block;
import shale.ir.api.Builder;
import shale.ir.api.Construct;
import shale.ir.api.Deref;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.opcode.Op;

/**
 * Turns variables that are only loaded and stored into SSA values, one for each scalar. Every construct gets a phi for
 * each scalar that is stored in it; the simplifier removes those that turn out not to matter.
 */
public final class Promotion {
    private final Shader shader;
    private final Builder builder;

    /** By variable id, where its scalars start among the cells; -1 unless it is promoted. */
    private final int[] starts;

    /** The current value of each scalar; null until it is stored. */
    private final @Nullable Value[] cells;

    private final int[] bitSizes;

    /** The construct for which each cell was last listed as stored. */
    private final @Nullable Construct[] listedFor;

    private final List<Intrinsic> stores = new ArrayList<>();

    /** By construct id, the number of stores up to its end. */
    private final int[] storesAtEnd;

    private final List<Deref> derefs = new ArrayList<>();
    private int storesPassed;

    /** The cells that a construct stores, and where its phis for them start. */
    private record Carried(int[] cells, int firstResult, int firstParameter) {}

    private Promotion(Shader shader, List<Variable> variables) {
        this.shader = shader;
        builder = new Builder(shader);
        starts = new int[shader.variableCount()];
        Arrays.fill(starts, -1);
        int count = 0;
        for (Variable variable : variables) {
            starts[variable.id()] = count;
            count = Math.addExact(count, Scalars.count(variable.type()));
        }
        cells = new Value[count];
        bitSizes = new int[count];
        listedFor = new Construct[count];
        storesAtEnd = new int[shader.valueCount()];
    }

    /** Replaces every access to the variables, which stay declared. Dynamic indices become selects. */
    public static Promotion of(Shader shader, List<Variable> variables) {
        Promotion promotion = new Promotion(shader, variables);
        shader.body().walk(promotion::survey);
        Carried nothing = new Carried(new int[0], 0, 0);
        promotion.rewrite(shader.body(), nothing, nothing);
        promotion.derefs.forEach(Instruction::remove);
        return promotion;
    }

    /** The value of a scalar at the end of the shader, or null if no store reaches it. */
    public @Nullable Value finalValue(Variable variable, int scalar) {
        return cells[starts[variable.id()] + scalar];
    }

    private int start(Deref deref) {
        Variable variable = deref.variable();
        return variable == null ? -1 : starts[variable.id()];
    }

    private void survey(Instruction instruction) {
        if (instruction instanceof Deref deref && start(deref) >= 0) {
            derefs.add(deref);
        } else if (instruction instanceof Intrinsic store
                && store.is(IntrinsicOp.STORE_DEREF)
                && start(store.deref()) >= 0) {
            stores.add(store);
        } else if (instruction instanceof Jump jump && jump.block().owner() != null) {
            storesAtEnd[jump.block().owner().id()] = stores.size();
        }
    }

    private void rewrite(Block block, Carried byOwner, Carried byLoop) {
        for (Instruction instruction : block) {
            if (instruction instanceof Construct construct) {
                rewrite(construct, byLoop);
            } else if (instruction instanceof Jump jump) {
                setPhis(jump, jump.kind() == Jump.Kind.BREAK ? byLoop : byOwner);
            } else if (instruction instanceof Intrinsic access
                    && access.has(Role.DEREF)
                    && start(access.deref()) >= 0) {
                builder.before(access);
                if (access.is(IntrinsicOp.STORE_DEREF)) {
                    store(access);
                } else {
                    int start = start(access.deref());
                    access.replaceWith(Scalars.read(builder, access.deref(), i -> value(start + i, access.bitSize())));
                }
            }
        }
    }

    private Value value(int cell, int bitSize) {
        Value value = cells[cell];
        return value != null ? value : shader.undefined(bitSize, 1);
    }

    private void store(Intrinsic store) {
        int start = start(store.deref());
        int mask = store.get(Attribute.WRITE_MASK);
        Value data = store.operand(Role.DATA);
        Scalars.forEachPlace(builder, store.deref(), (first, condition) -> {
            for (int i = 0; i < data.width(); i++) {
                if ((mask >> i & 1) != 0) {
                    Value old = cells[start + first + i];
                    Value part = builder.component(data, i);
                    cells[start + first + i] =
                            condition == null || old == null ? part : builder.op(Op.BCSEL, condition, part, old);
                }
            }
        });
        store.remove();
        storesPassed++;
    }

    private void rewrite(Construct construct, Carried byLoop) {
        int[] stored = storedIn(construct);
        int firstParameter = construct instanceof Loop loop ? loop.parameters().size() : 0;
        Carried carried = new Carried(stored, construct.results().size(), firstParameter);
        Value[] onEntry = new Value[stored.length];
        for (int i = 0; i < stored.length; i++) {
            construct.addResult(bitSizes[stored[i]], 1);
            Value before = value(stored[i], bitSizes[stored[i]]);
            onEntry[i] = construct instanceof Loop loop ? loop.addParameter(before) : before;
        }
        for (Block block : construct.blocks()) {
            for (int i = 0; i < stored.length; i++) {
                cells[stored[i]] = onEntry[i];
            }
            rewrite(block, carried, construct instanceof Loop ? carried : byLoop);
        }
        for (int i = 0; i < stored.length; i++) {
            cells[stored[i]] = construct.results().get(carried.firstResult() + i);
        }
    }

    private int[] storedIn(Construct construct) {
        IntStream.Builder stored = IntStream.builder();
        for (Intrinsic store : stores.subList(storesPassed, storesAtEnd[construct.id()])) {
            int start = start(store.deref());
            Scalars.forEachPlace(null, store.deref(), (first, condition) -> {
                for (int mask = store.get(Attribute.WRITE_MASK); mask != 0; mask &= mask - 1) {
                    int cell = start + first + Integer.numberOfTrailingZeros(mask);
                    if (listedFor[cell] != construct) {
                        listedFor[cell] = construct;
                        bitSizes[cell] = store.operand(Role.DATA).bitSize();
                        stored.add(cell);
                    }
                }
            });
        }
        return stored.build().toArray();
    }

    private void setPhis(Jump jump, Carried carried) {
        int first = jump.kind() == Jump.Kind.CONTINUE ? carried.firstParameter() : carried.firstResult();
        for (int i = 0; i < carried.cells().length; i++) {
            int cell = carried.cells()[i];
            jump.setOperand(first + i, value(cell, bitSizes[cell]));
        }
    }
}
