package shale.backend.gcn.select;

import java.nio.ByteBuffer;
import java.util.List;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.ControlFlow;
import shale.backend.gcn.mir.Merge;
import shale.backend.gcn.mir.SelectedStage;
import shale.backend.gcn.select.alu.Booleans;
import shale.backend.gcn.select.alu.Operations;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Selection;
import shale.ir.api.Block;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Swizzle;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.PassContext;
import shale.isa.gcn.Chip;
import shale.isa.gcn.abi.FloatMode;
import shale.isa.gcn.layout.Arguments;
import shale.isa.gcn.layout.DescriptorLayout;
import shale.isa.gcn.layout.Usage;

/** Walks a shader's blocks and selects each instruction in turn. */
public final class StageSelector {
    private final Selection selection;
    private final Emitter emit;
    private final ControlFlow flow;
    private final Operations operations;
    private final Phis phis;
    private final Usage usage;

    private final IntrinsicSelector intrinsics;
    private final PassContext context;

    /** The kinds of the phis that the innermost loop's breaks set. */
    private List<Merge> breakKinds = List.of();

    private StageSelector(
            Shader shader, Chip chip, DescriptorLayout layout, PassContext context, boolean needsScratch) {
        usage = Usage.of(shader);
        selection = Selection.of(
                shader, chip, Arguments.of(shader.stage(), usage, needsScratch || usage.accesses(Space.LOCAL)));
        emit = selection.emit();
        flow = selection.flow();
        operations = new Operations(selection);
        phis = new Phis(selection);

        intrinsics = new IntrinsicSelector(selection, operations, usage, layout, context.state());
        this.context = context;
    }

    /** Selects a stage. If spills need scratch memory, the arguments for it are there even if the shader has none. */
    public static SelectedStage select(
            Shader shader, Chip chip, DescriptorLayout layout, PassContext context, boolean needsScratch) {
        StageSelector selector = new StageSelector(shader, chip, layout, context, needsScratch);
        selector.block(shader.body(), List.of());
        selector.flow.end();
        return new SelectedStage(
                selector.emit.builder().finish(),
                FloatMode.of(shader.floatModes()),
                selector.selection.inputs().arguments(),
                layout.ranges(),
                selector.intrinsics.settings(),
                shader.sharedBytes(),
                shader.scratchBytes(),
                ByteBuffer.wrap(shader.constantData()));
    }

    /** Selects a block, whose yield or continue sets phis of the given kinds. */
    private void block(Block block, List<Merge> kinds) {
        context.checkCancelled();
        for (Instruction instruction = block.first();
                instruction != null && flow.isReachable();
                instruction = instruction.next()) {
            emit.builder().setPosition(instruction.position());
            if (instruction instanceof Jump jump) {
                jump(jump, kinds);
            } else {
                select(instruction);
            }
            if (instruction.equals(usage.lastQuadUser()) && usage.caresForHelpers() && flow.isReachable()) {
                flow.endWholeQuad();
            }
        }
    }

    /** Selects an arm or a loop's body, whose values are of no use after it. */
    private void innerBlock(Block block, List<Merge> kinds) {
        int scope = emit.reuse().enter();
        block(block, kinds);
        emit.reuse().leave(scope);
    }

    private void select(Instruction instruction) {
        if (instruction.is(Op.CUBE_FACE_INDEX) || instruction.is(Op.CUBE_FACE_COORD)) {
            intrinsics.selectCubeFace((Operation) instruction);
        } else if (instruction instanceof Operation operation) {
            operations.select(operation);
        } else if (instruction instanceof Swizzle swizzle) {
            swizzle(swizzle);
        } else if (instruction instanceof Intrinsic intrinsic) {
            intrinsics.select(intrinsic);
        } else if (instruction instanceof If branch) {
            branch(branch);
        } else if (instruction instanceof Loop loop) {
            loop(loop);
        } else {
            throw instruction.error("no pass has lowered this instruction");
        }
    }

    private void swizzle(Swizzle swizzle) {
        Operand[] components = new Operand[swizzle.width()];
        for (int i = 0; i < components.length; i++) {
            components[i] = selection.values().component(swizzle.source(), swizzle.component(i));
        }
        selection.values().define(swizzle, components);
    }

    private void jump(Jump jump, List<Merge> kinds) {
        switch (jump.kind()) {
            case YIELD -> flow.endArm(phis.sources(jump, kinds));
            case CONTINUE -> flow.continueLoop(phis.sources(jump, kinds));
            case BREAK -> flow.breakLoop(phis.sources(jump, breakKinds));
            case END -> intrinsics.export();
        }
    }

    private void branch(If branch) {
        Booleans booleans = operations.booleans();
        boolean uniform = selection.uniformity().isUniform(branch);
        List<Merge> kinds = phis.kinds(branch.results(), uniform);
        boolean thenFirst;
        if (uniform) {
            thenFirst = booleans.test(branch.condition());
            flow.beginUniformIf(kinds);
        } else {
            thenFirst = rank(branch.thenBlock()) >= rank(branch.elseBlock());
            Value condition = branch.condition();
            flow.beginDivergentIf(thenFirst ? booleans.mask(condition) : booleans.inverseMask(condition), kinds);
        }
        innerBlock(thenFirst ? branch.thenBlock() : branch.elseBlock(), kinds);
        flow.beginElse();
        innerBlock(thenFirst ? branch.elseBlock() : branch.thenBlock(), kinds);
        phis.define(branch.results(), flow.endIf());
    }

    /** Masks are cheapest with an arm that breaks first, and an empty one last. */
    private static int rank(Block arm) {
        return arm.terminator().kind() == Jump.Kind.BREAK ? 2 : arm.isEmpty() ? 0 : 1;
    }

    private void loop(Loop loop) {
        List<Merge> outer = breakKinds;
        List<Merge> carried = phis.kinds(loop.parameters(), true);
        breakKinds = phis.kinds(loop.results(), selection.uniformity().isUniform(loop));
        phis.define(loop.parameters(), flow.beginLoop(carried, phis.sources(loop, carried), breakKinds));
        innerBlock(loop.body(), carried);
        phis.define(loop.results(), flow.endLoop());
        breakKinds = outer;
    }
}
