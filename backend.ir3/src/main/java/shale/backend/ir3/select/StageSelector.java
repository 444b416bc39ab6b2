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
import shale.ir.core.analysis.SetLayout;
import shale.isa.ir3.DataType;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Memory;
import shale.isa.ir3.abi.Chip;

/** Selects the preamble, and then walks a shader's blocks and selects each other instruction in turn. */
public final class StageSelector {
    private static final int STORE_WORDS = 4;

    private final Hoisting hoisting;
    private final Emitter emit = new Emitter();
    private final Values values;
    private final ControlFlow flow = new ControlFlow(emit.builder());
    private final Operations operations;
    private final IntrinsicSelector intrinsics;

    /** What a1.x holds in the preamble: the constant from which stc counts. */
    private int storeBase;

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
        Map<Instruction, Operand[]> stored = new LinkedHashMap<>();
        values.setInPreamble(true);
        flow.unless(emit.add(new Ir3Instruction(Ir3Op.SHPS)), () -> {
            for (Instruction instruction : hoisting.instructions()) {
                select(instruction);
                if (hoisting.isStored(instruction)) {
                    stored.put(instruction, store(values.words(instruction)));
                }
            }
            emit.add(new Ir3Instruction(Ir3Op.SHPE).writing(Resources.CONSTANTS));
        });
        values.setInPreamble(false);
        stored.forEach((instruction, words) -> {
            values.define(instruction, words);
            operations.booleans().forget(instruction);
        });
    }

    /** Stores words in constant registers, and returns those. Literals at either end, as of unused parts, stay so. */
    private Operand[] store(Operand[] words) {
        Operand[] places = words.clone();
        for (int first = 0; first < words.length; first++) {
            int end = first;
            while (end < words.length && end - first < STORE_WORDS && !(words[end] instanceof Constant)) {
                end++;
            }
            if (end > first) {
                int number = emit.constants().reserve(end - first);
                addStore(number, Arrays.copyOfRange(words, first, end));
                for (int i = first; i < end; i++) {
                    places[i] = Files.constant(number + i - first, Emitter.shapeOf(words[i]));
                }
                first = end - 1;
            }
        }
        return places;
    }

    private void addStore(int number, Operand[] words) {
        int base = number >> Memory.CONSTANT.size() << Memory.CONSTANT.size();
        if (base != storeBase) {
            emit.convert(Files.A1, DataType.U16, DataType.U16, Constant.of16(base));
            storeBase = base;
        }
        Operand[] full = new Operand[words.length];
        Arrays.setAll(full, i -> emit.resize(words[i], Files.FULL));
        Ir3Instruction store = new Ir3Instruction(Ir3Op.STC)
                .set(Memory.TYPE, DataType.U32)
                .set(Memory.COUNT, words.length)
                .set(Memory.CONSTANT, number - base)
                .set(Memory.CONSTANT_FROM_A1, base > 0)
                .operand(Memory.STORE_DATA, emit.vector(full))
                .writing(Resources.CONSTANTS);
        emit.add(base > 0 ? store.operand(null, Files.A1) : store);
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
