package shale.backend.llvm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
import shale.ir.api.Phi;
import shale.ir.api.Value;

/** Turns ifs and loops into blocks and phis. LLVM structures them again, and finds out which are divergent. */
final class ControlFlow {
    private final Body body;
    private final Terms terms;
    private final Consumer<Instruction> translator;
    private final Map<Construct, Join> exits = new HashMap<>();
    private final Map<Construct, Join> headers = new HashMap<>();

    /** A block where paths meet, with the values that each brings, by the label of its last block. */
    private record Join(String label, Map<String, List<Term>> edges) {}

    /** The translator gets every instruction but constructs and the jumps inside them. */
    ControlFlow(Body body, Terms terms, Consumer<Instruction> translator) {
        this.body = body;
        this.terms = terms;
        this.translator = translator;
    }

    /** Translates a block, up to a construct that no path comes out of. */
    void block(Block block) {
        for (Instruction instruction : block) {
            if (instruction instanceof Construct construct) {
                if (!construct(construct)) {
                    return;
                }
            } else if (instruction instanceof Jump jump && jump.kind() != Jump.Kind.END) {
                Map<Construct, Join> joins = jump.kind() == Jump.Kind.CONTINUE ? headers : exits;
                jump(jump, Objects.requireNonNull(joins.get(jump.target())));
            } else {
                translator.accept(instruction);
            }
        }
    }

    private boolean construct(Construct construct) {
        Join exit = new Join(body.newLabel("after"), new LinkedHashMap<>());
        exits.put(construct, exit);
        if (construct instanceof If branch) {
            String then = body.newLabel("then");
            String otherwise = body.newLabel("else");
            body.branch(terms.condition(branch.condition()), then, otherwise);
            body.begin(then);
            block(branch.thenBlock());
            body.begin(otherwise);
            block(branch.elseBlock());
        } else {
            loop((Loop) construct);
        }
        if (exit.edges().isEmpty()) {
            return false;
        }
        name(construct, construct.results());
        fill(body.begin(exit.label()), construct.results(), exit);
        return true;
    }

    private void loop(Loop loop) {
        Join header = new Join(body.newLabel("loop"), new LinkedHashMap<>());
        headers.put(loop, header);
        jump(loop, header);
        StringBuilder head = body.begin(header.label());
        name(loop, loop.parameters());
        block(loop.body());
        fill(head, loop.parameters(), header);
    }

    private void jump(Instruction jump, Join join) {
        List<Term> values = new ArrayList<>();
        for (Value operand : jump.operands()) {
            values.add(body.asInteger(terms.of(operand)));
        }
        join.edges().put(body.label(), values);
        body.jump(join.label());
    }

    private void name(Construct owner, List<Phi> phis) {
        for (Phi phi : phis) {
            if (phi.width() > 1) {
                throw owner.error("no pass has split this vector phi");
            }
            terms.define(phi, body.newName(LlvmType.integer(phi.bitSize())));
        }
    }

    private void fill(StringBuilder head, List<Phi> phis, Join join) {
        for (Phi phi : phis) {
            Map<String, Term> incoming = new LinkedHashMap<>();
            join.edges().forEach((label, values) -> incoming.put(label, values.get(phi.index())));
            body.phi(head, terms.of(phi), incoming);
        }
    }
}
