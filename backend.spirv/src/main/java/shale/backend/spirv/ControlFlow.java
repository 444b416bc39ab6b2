package shale.backend.spirv;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import shale.ir.api.Block;
import shale.ir.api.Construct;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Operation;
import shale.ir.api.Phi;
import shale.ir.api.Undefined;
import shale.ir.api.Value;
import shale.ir.api.type.BaseType;
import shale.isa.spirv.Spv;

/** Writes constructs as selections and loops, and their phis as SPIR-V's. */
final class ControlFlow {
    private final Code code;
    private final Module module;
    private final Values values;
    private final Consumer<Instruction> straightLine;
    private final Map<Construct, Merge> merges = new HashMap<>();
    private int label;

    /** A block that jumps meet at, with the ids that each has brought for the phis so far. */
    private record Merge(int label, BaseType[] bases, List<Edge> edges) {}

    private record Edge(int from, int[] ids) {}

    ControlFlow(Code code, Values values, int firstLabel, Consumer<Instruction> straightLine) {
        this.code = code;
        this.module = code.module;
        this.values = values;
        this.straightLine = straightLine;
        label = firstLabel;
    }

    /** Writes all of a block but its terminator. */
    void writeContents(Block block) {
        for (Instruction instruction : block) {
            if (instruction instanceof If branch) {
                write(branch);
            } else if (instruction instanceof Loop loop) {
                write(loop);
            } else if (!(instruction instanceof Jump)) {
                straightLine.accept(instruction);
            }
        }
    }

    /** Writes an instruction that takes effect only in the lanes where a condition holds. */
    void writeIf(Value condition, Spv opcode) {
        int taken = module.newId();
        int after = module.newId();
        select(condition, 0, taken, after, after);
        begin(taken);
        module.code.add(opcode);
        if (opcode == Spv.DemoteToHelperInvocation) {
            module.code.add(Spv.Branch, after);
        }
        begin(after);
    }

    private void select(Value condition, int control, int taken, int other, int after) {
        int test = code.as(BaseType.BOOL, values.of(condition));
        module.code.add(Spv.SelectionMerge, after, control);
        module.code.add(Spv.BranchConditional, test, taken, other);
    }

    private void write(If branch) {
        Merge merge = open(branch);
        int taken = module.newId();
        Jump last = branch.elseBlock().terminator();
        boolean oneArm = branch.elseBlock().isEmpty() && last.kind() == Jump.Kind.YIELD && last.operandCount() == 0;
        int other = oneArm ? merge.label() : module.newId();
        select(branch.condition(), branch.hint().ordinal(), taken, other, merge.label());
        begin(taken);
        writeExiting(branch.thenBlock());
        if (!oneArm) {
            begin(other);
            writeExiting(branch.elseBlock());
        }
        close(branch, merge);
    }

    private void write(Loop loop) {
        Merge merge = open(loop);
        int header = module.newId();
        int latch = module.newId();
        BaseType[] bases = new BaseType[loop.parameters().size()];
        Arrays.setAll(bases, i -> baseOf(loop.parameters().get(i)));
        int[] initial = operands(loop, bases);
        int entry = label;
        module.code.add(Spv.Branch, header);
        begin(header);
        // The value from the latch is the second last word of each phi, and is filled in once it is known.
        int[] pending = new int[bases.length];
        for (Phi parameter : loop.parameters()) {
            int index = parameter.index();
            values.define(
                    parameter,
                    code.emit(
                            Spv.Phi,
                            bases[index],
                            parameter.bitSize(),
                            parameter.width(),
                            initial[index],
                            entry,
                            0,
                            latch));
            pending[index] = module.code.size() - 2;
        }
        int body = module.newId();
        module.code.add(Spv.LoopMerge, merge.label(), latch, loop.hint().ordinal());
        module.code.add(Spv.Branch, body);
        begin(body);
        int[] next = writeBody(loop, bases, initial, latch);
        for (int i = 0; i < next.length; i++) {
            module.code.set(pending[i], next[i]);
        }
        begin(latch);
        module.code.add(Spv.Branch, header);
        close(loop, merge);
    }

    private int[] writeBody(Loop loop, BaseType[] bases, int[] initial, int latch) {
        if (!loop.repeats()) {
            writeExiting(loop.body());
            return initial;
        }
        writeContents(loop.body());
        int[] next = operands(loop.body().terminator(), bases);
        module.code.add(Spv.Branch, latch);
        return next;
    }

    private void writeExiting(Block block) {
        writeContents(block);
        Jump jump = block.terminator();
        Merge merge = Objects.requireNonNull(merges.get(jump.target()));
        if (merge.edges().isEmpty()) {
            Arrays.setAll(merge.bases(), i -> baseOf(jump.phis().get(i)));
        }
        merge.edges().add(new Edge(label, operands(jump, merge.bases())));
        module.code.add(Spv.Branch, merge.label());
    }

    private int[] operands(Instruction source, BaseType[] bases) {
        int[] ids = new int[bases.length];
        Arrays.setAll(
                ids,
                i -> source.operand(i) instanceof Undefined undefined
                        ? values.undefined(bases[i], undefined)
                        : code.as(bases[i], values.of(source.operand(i))));
        return ids;
    }

    /** Guesses the type that needs the fewest bitcasts, from what sets the phi. */
    private BaseType baseOf(Phi phi) {
        for (Instruction source : phi.bitSize() == 1 ? List.<Instruction>of() : phi.sources()) {
            Value incoming = source.operand(phi.index());
            if (values.isDefined(incoming)) {
                return values.of(incoming).base();
            }
            if (incoming instanceof Operation operation
                    && operation.opcode().result().base() == BaseType.FLOAT) {
                return BaseType.FLOAT;
            }
        }
        return phi.bitSize() == 1 ? BaseType.BOOL : BaseType.UINT;
    }

    private Merge open(Construct construct) {
        Merge merge = new Merge(module.newId(), new BaseType[construct.results().size()], new ArrayList<>());
        merges.put(construct, merge);
        return merge;
    }

    private void close(Construct construct, Merge merge) {
        begin(merge.label());
        List<Edge> edges = merge.edges();
        for (Phi result : construct.results()) {
            int[] pairs = new int[2 * edges.size()];
            Arrays.setAll(
                    pairs,
                    i -> i % 2 == 0
                            ? edges.get(i / 2).ids()[result.index()]
                            : edges.get(i / 2).from());
            values.define(
                    result,
                    edges.isEmpty()
                            ? values.of(result.shader().undefined(result.bitSize(), result.width()))
                            : code.emit(
                                    Spv.Phi, merge.bases()[result.index()], result.bitSize(), result.width(), pairs));
        }
    }

    private void begin(int next) {
        label = next;
        module.code.add(Spv.Label, next);
    }
}
