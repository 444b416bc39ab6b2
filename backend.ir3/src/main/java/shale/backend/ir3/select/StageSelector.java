package shale.backend.ir3.select;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.RegisterClass;
import shale.backend.common.mir.Undefined;
import shale.backend.ir3.mir.ControlFlow;
import shale.backend.ir3.mir.Files;
import shale.backend.ir3.mir.Ir3Instruction;
import shale.backend.ir3.mir.Resources;
import shale.backend.ir3.mir.SelectedStage;
import shale.ir.api.Block;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Operation;
import shale.ir.api.Phi;
import shale.ir.api.Shader;
import shale.ir.api.Swizzle;
import shale.ir.api.Value;
import shale.ir.core.analysis.SetLayout;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.abi.Chip;

/** Selects the preamble, and then walks a shader's blocks and selects each other instruction in turn. */
public final class StageSelector {

    private final Hoisting hoisting;
    private final Emitter emit = new Emitter();
    private final Values values;
    private final ControlFlow flow = new ControlFlow(emit.builder());
    private final Operations operations;
    private final IntrinsicSelector intrinsics;

    private StageSelector(Shader shader, Chip chip, SetLayout layout, Hoisting hoisting) {
        this.hoisting = hoisting;
        values = new Values(shader, hoisting);
        Selection selection = new Selection(shader, chip, emit, values, flow);
        operations = new Operations(selection);
        intrinsics = new IntrinsicSelector(selection, operations, layout);
    }

    public static SelectedStage select(Shader shader, Chip chip, SetLayout layout, boolean preamble) {
        StageSelector selector =
                new StageSelector(shader, chip, layout, preamble ? Hoisting.of(shader) : Hoisting.none());
        if (!selector.hoisting.instructions().isEmpty()) {
            selector.preamble();
        }
        selector.block(shader.body());
        return selector.intrinsics.finish();
    }

    private void preamble() {
        Map<Value, Operand[]> stored = new LinkedHashMap<>();
        ConstantStores stores = new ConstantStores(emit);
        values.setInPreamble(true);
        flow.unless(emit.add(new Ir3Instruction(Ir3Op.SHPS)), () -> {
            for (Instruction instruction : hoisting.instructions()) {
                if (instruction instanceof If branch) {
                    chooseResults(branch);
                } else {
                    select(instruction);
                }
                for (Value value : Hoisting.results(instruction)) {
                    if (hoisting.isStored(value)) {
                        stored.put(value, stores.store(values.words(value)));
                    }
                }
            }
            emit.add(new Ir3Instruction(Ir3Op.SHPE).writing(Resources.CONSTANTS));
        });
        values.setInPreamble(false);
        stored.forEach((value, words) -> {
            values.define(value, words);
            operations.booleans().forget(value);
        });
    }

    private void chooseResults(If branch) {
        Operand[] chosen = phiOperands(branch.thenBlock().terminator());
        Operand[] others = phiOperands(branch.elseBlock().terminator());
        Arrays.setAll(chosen, i -> operations.booleans().choose(branch.condition(), chosen[i], others[i]));
        define(branch.results(), chosen);
    }

    /** Selects a block, and returns what its yield or continue carries. */
    private Operand[] block(Block block) {
        for (Instruction instruction : block) {
            if (!flow.isReachable() || instruction instanceof Jump) {
                break;
            }
            if (!hoisting.isHoisted(instruction) || Hoisting.isFree(instruction)) {
                select(instruction);
            }
        }
        if (!flow.isReachable()) {
            return new Operand[0];
        }
        Jump jump = block.terminator();
        emit.builder().setPosition(jump.position());
        Operand[] carried = phiOperands(jump);
        if (jump.kind() == Jump.Kind.BREAK) {
            flow.breakLoop(carried);
        }
        return carried;
    }

    private void select(Instruction instruction) {
        emit.builder().setPosition(instruction.position());
        if (instruction instanceof Operation operation) {
            operations.select(operation);
        } else if (instruction instanceof Swizzle swizzle) {
            operations.select(swizzle);
        } else if (instruction instanceof Intrinsic intrinsic) {
            intrinsics.select(intrinsic);
        } else if (instruction instanceof If branch) {
            intrinsics.readRemainingVaryings();
            branch(branch);
        } else if (instruction instanceof Loop loop) {
            intrinsics.readRemainingVaryings();
            loop(loop);
        } else {
            throw instruction.error("no pass has lowered this instruction");
        }
    }

    /** An empty arm goes last, where it needs no jump. */
    private void branch(If branch) {
        boolean thenFirst =
                !branch.thenBlock().isEmpty() || branch.thenBlock().terminator().kind() == Jump.Kind.BREAK;
        Block first = thenFirst ? branch.thenBlock() : branch.elseBlock();
        Block second = thenFirst ? branch.elseBlock() : branch.thenBlock();
        Ir3Instruction skip = operations.booleans().onCondition(Ir3Op.BR, branch.condition(), !thenFirst);
        define(branch.results(), flow.choose(skip, shapes(branch.results()), () -> block(first), () -> block(second)));
    }

    private void loop(Loop loop) {
        define(
                loop.results(),
                flow.loop(shapes(loop.parameters()), phiOperands(loop), shapes(loop.results()), parameters -> {
                    define(loop.parameters(), parameters);
                    return block(loop.body());
                }));
    }

    private static List<RegisterClass> shapes(List<Phi> phis) {
        List<RegisterClass> shapes = new ArrayList<>();
        phis.forEach(phi -> shapes.addAll(Collections.nCopies(Values.wordCount(phi), Files.scalar(phi.bitSize()))));
        return shapes;
    }

    private Operand[] phiOperands(Instruction source) {
        List<Operand> words = new ArrayList<>();
        for (int i = 0; i < source.operandCount(); i++) {
            for (Operand word : values.words(source.operand(i))) {
                words.add(emit.plain(word));
            }
        }
        return words.toArray(new Operand[0]);
    }

    private void define(List<Phi> phis, Operand[] words) {
        int first = 0;
        for (Phi phi : phis) {
            Operand[] own = Arrays.copyOfRange(words, first, first + Values.wordCount(phi));
            Arrays.setAll(own, i -> own[i] instanceof Undefined ? new Constant(0, own[i].bits()) : own[i]);
            values.define(phi, own);
            first += own.length;
        }
    }
}
