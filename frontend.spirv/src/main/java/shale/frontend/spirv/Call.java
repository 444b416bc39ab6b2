package shale.frontend.spirv;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Construct;
import shale.ir.api.If;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Value;
import shale.ir.api.build.Local;
import shale.ir.api.build.Region;
import shale.ir.api.build.StructuredBuilder;
import shale.ir.api.opcode.Op;
import shale.isa.spirv.Spv;

/**
 * Inlines one call, rebuilding its constructs from the merge instructions. Each construct is a scope, and a branch to its
 * merge block or continue target leaves that scope. A phi is a cell that each edge into its block writes.
 */
final class Call {
    private static final int NOWHERE = 0;

    private final Translation translation;
    private final Variables variables;
    private final Set<Integer> callers;
    private final Module module;
    private final StructuredBuilder builder;
    private final Terms terms;
    private final Statements statements;
    private final Map<Integer, Terms.Cell> phis = new HashMap<>();
    private final Map<Integer, Region> exits = new HashMap<>();
    private final Set<Integer> built = new HashSet<>();
    private final Set<Integer> active = new HashSet<>();
    private Terms.@Nullable Cell result;

    /** The callers are the functions that are being inlined already. */
    Call(Translation translation, Variables variables, Set<Integer> callers) {
        this.translation = translation;
        this.variables = variables;
        this.callers = callers;
        module = translation.module;
        builder = translation.builder;
        terms = new Terms(translation, translation.globals);
        statements = new Statements(translation, terms, variables);
    }

    /** Returns the function's result, which is empty if it has none. */
    Term inline(int function, List<Term> arguments) {
        if (callers.contains(function)) {
            throw Refusal.malformed("function %" + function + " is recursive");
        }
        active.addAll(callers);
        active.add(function);
        List<Statement> head = module.contents(function, Spv.Function);
        List<Statement> parameters = head.stream()
                .filter(statement -> statement.opcode() == Spv.FunctionParameter)
                .toList();
        if (parameters.size() != arguments.size()
                || head.isEmpty()
                || head.get(head.size() - 1).opcode() != Spv.Label) {
            throw Refusal.malformed("function %" + function + " has no body, or other parameters than its call");
        }
        int type = module.definition(function).type();
        Terms.Cell returned = module.definition(type).opcode() == Spv.TypeVoid ? null : terms.newCell(type);
        result = returned;
        int first = head.get(head.size() - 1).result();
        within(NOWHERE, () -> {
            declareCells(first);
            for (int i = 0; i < arguments.size(); i++) {
                terms.define(parameters.get(i).result(), arguments.get(i));
            }
            build(first, NOWHERE);
        });
        return returned == null ? Term.of() : returned.read();
    }

    private void declareCells(int first) {
        for (int label = first; label != NOWHERE; ) {
            List<Statement> block = module.contents(label, Spv.Label);
            label = NOWHERE;
            for (Statement statement : block) {
                if (statement.opcode() == Spv.Phi) {
                    phis.put(statement.result(), terms.newCell(statement.type()));
                }
                if (statement.opcode() == Spv.Label) {
                    label = statement.result();
                } else if (statement.opcode().hasType() && translation.isEscaping(statement.result())) {
                    terms.carry(statement);
                }
            }
        }
    }

    /** Builds something in a scope that a branch to a label leaves. {@link #NOWHERE} is where returns go. */
    private void within(int label, Runnable contents) {
        Region shadowed = exits.put(label, builder.beginScope());
        contents.run();
        builder.endScope();
        restore(label, shadowed);
    }

    private void restore(int label, @Nullable Region shadowed) {
        if (shadowed == null) {
            exits.remove(label);
        } else {
            exits.put(label, shadowed);
        }
    }

    /** Builds blocks from a label on, until control reaches the one that follows of itself, or leaves. */
    private void build(int start, int following) {
        int label = start;
        while (label != NOWHERE && label != following && builder.isReachable()) {
            Region exit = exits.get(label);
            if (exit != null) {
                builder.leave(exit);
                return;
            }
            BasicBlock block = BasicBlock.of(module, label);
            if (!built.add(label)) {
                throw Refusal.malformed("the control flow at %" + label + " is not structured");
            }
            label = block.isLoopHeader() ? loop(block) : buildBlock(block, following);
        }
    }

    private int loop(BasicBlock header) {
        Statement merge = Objects.requireNonNull(header.merge());
        int continuing = merge.get(1);
        Region shadowed = exits.put(merge.get(0), builder.beginLoop(hint(merge.get(2))));
        within(header.label(), () -> {
            within(continuing, () -> build(buildBlock(header, continuing), continuing));
            build(continuing, header.label());
        });
        builder.endLoop();
        restore(merge.get(0), shadowed);
        return merge.get(0);
    }

    private static Construct.Hint hint(int control) {
        return (control & 1) != 0
                ? Construct.Hint.EXPAND
                : (control & 2) != 0 ? Construct.Hint.KEEP : Construct.Hint.NONE;
    }

    /** Returns the label to go on with. */
    private int buildBlock(BasicBlock block, int following) {
        for (Statement statement : block.body()) {
            if (statement.opcode() == Spv.Phi) {
                terms.define(statement.result(), phi(statement).read());
            } else if (statement.opcode() == Spv.FunctionCall) {
                translation.begin(statement);
                List<Term> arguments =
                        Arrays.stream(statement.from(1)).mapToObj(terms::get).toList();
                terms.define(
                        statement.result(),
                        new Call(translation, variables, active).inline(statement.get(0), arguments));
            } else {
                statements.translate(statement);
            }
        }
        Statement end = block.terminator();
        translation.begin(end);
        switch (end.opcode()) {
            case Branch -> {
                return cross(block, end.get(0));
            }
            case BranchConditional -> {
                return branch(block, following);
            }
            case Switch -> {
                return select(block);
            }
            case Return, ReturnValue -> {
                if (result != null) {
                    result.write(terms.get(end.get(0)));
                }
                builder.leave(Objects.requireNonNull(exits.get(NOWHERE)));
            }
            case Kill, TerminateInvocation ->
                builder.emit(Intrinsic.of(IntrinsicOp.TERMINATE).with(Role.CONDITION, builder.bool(true)));
            default -> {}
        }
        return NOWHERE;
    }

    private Terms.Cell phi(Statement phi) {
        Terms.Cell cell = phis.get(phi.result());
        if (cell == null) {
            throw Refusal.malformed(phi + " is in another function");
        }
        return cell;
    }

    /** Sets the phis of an edge's target, and returns the target. */
    private int cross(BasicBlock from, int target) {
        for (Statement statement : BasicBlock.of(module, target).body()) {
            for (int i = 0; statement.opcode() == Spv.Phi && i < statement.size(); i += 2) {
                // A block that only dead code leads to may name values that were never built.
                if (statement.get(i + 1) == from.label() && terms.has(statement.get(i))) {
                    phi(statement).write(terms.get(statement.get(i)));
                }
            }
        }
        return target;
    }

    private int branch(BasicBlock block, int following) {
        Statement end = block.terminator();
        Value condition = terms.value(end.get(0));
        Statement merge = block.merge();
        if (merge != null && !block.isLoopHeader()) {
            within(merge.get(0), () -> arms(block, condition, merge.get(0)).setHint(hint(merge.get(1))));
            return merge.get(0);
        }
        int taken = end.get(1);
        int other = end.get(2);
        boolean takenExits = taken != following && exits.containsKey(taken);
        if (taken == other) {
            return cross(block, taken);
        }
        if (!takenExits && (other == following || !exits.containsKey(other))) {
            arms(block, condition, following);
            return NOWHERE;
        }
        builder.beginIf(takenExits ? condition : builder.op(Op.INOT, condition));
        build(cross(block, takenExits ? taken : other), following);
        builder.endIf();
        return cross(block, takenExits ? other : taken);
    }

    private If arms(BasicBlock block, Value condition, int following) {
        If construct = builder.beginIf(condition);
        build(cross(block, block.terminator().get(1)), following);
        builder.beginElse();
        build(cross(block, block.terminator().get(2)), following);
        builder.endIf();
        return construct;
    }

    private int select(BasicBlock block) {
        Statement merge = block.merge();
        if (merge == null || block.isLoopHeader()) {
            throw Refusal.malformed(block.terminator() + " has no selection merge");
        }
        Value selector = terms.value(block.terminator().get(0));
        Cases cases = new Cases(module, block.terminator(), selector.bitSize(), merge.get(0), exits.keySet());
        within(merge.get(0), () -> {
            cases.targets().forEach(target -> cross(block, target));
            Local falling = builder.declare(builder.bool(false));
            for (int target : cases.inOrder()) {
                int next = cases.fallsInto(target);
                builder.beginIf(builder.op(Op.IOR, builder.read(falling), cases.selects(builder, selector, target)));
                if (next == NOWHERE) {
                    build(target, NOWHERE);
                } else {
                    within(next, () -> build(target, next));
                }
                if (builder.isReachable()) {
                    builder.write(falling, builder.bool(next != NOWHERE));
                }
                builder.endIf();
                if (!builder.isReachable()) {
                    return;
                }
            }
        });
        return merge.get(0);
    }
}
