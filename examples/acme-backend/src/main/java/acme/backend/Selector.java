package acme.backend;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import shale.ir.api.Attribute;
import shale.ir.api.Block;
import shale.ir.api.BuiltIn;
import shale.ir.api.Constant;
import shale.ir.api.Construct;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Operation;
import shale.ir.api.Phi;
import shale.ir.api.Placement;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.Swizzle;
import shale.ir.api.Undefined;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;

/** Turns lowered IR into instructions in one walk. Each component of each value gets a register of its own. */
final class Selector {
    /** The vectors that {@link Word.Kind#PLACE} reads, by their numbers. */
    private static final List<BuiltIn> PLACES =
            List.of(BuiltIn.LOCAL_INVOCATION_ID, BuiltIn.WORKGROUP_ID, BuiltIn.WORKGROUP_COUNT);

    private final List<Word> words = new ArrayList<>();
    private final Map<Value, Integer> firstRegisters = new HashMap<>();
    private final Map<Construct, Integer> loopStarts = new HashMap<>();

    /** The jumps that leave each construct, whose destination is not known until it ends. */
    private final Map<Construct, List<Integer>> exits = new HashMap<>();

    private int registers;

    private Selector() {}

    static AcmeCode select(Shader shader) {
        if (shader.stage() != Stage.COMPUTE) {
            throw shader.body().first().error("acme1 runs only compute shaders");
        }
        Selector selector = new Selector();
        selector.select(shader.body());
        return new AcmeCode(selector.words, selector.registers);
    }

    private void select(Block block) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (instruction instanceof Operation operation) {
                select(operation);
            } else if (instruction instanceof Swizzle swizzle) {
                for (int i = 0; i < swizzle.width(); i++) {
                    emit(Word.Kind.MOVE, register(swizzle, i), 0, read(swizzle.source(), swizzle.component(i)));
                }
            } else if (instruction instanceof Intrinsic intrinsic) {
                select(intrinsic);
            } else if (instruction instanceof Construct construct) {
                select(construct);
            } else if (instruction instanceof Jump jump) {
                select(jump);
            } else {
                throw new IllegalStateException("the target's needs rule out " + instruction);
            }
        }
    }

    private void select(Operation operation) {
        int[] sources = Arrays.stream(operation.operands())
                .mapToInt(operand -> read(operand, 0))
                .toArray();
        if (operation.is(Op.VEC)) {
            for (int i = 0; i < sources.length; i++) {
                emit(Word.Kind.MOVE, register(operation, i), 0, sources[i]);
            }
        } else {
            long form = Word.fields(((Op) operation.opcode()).ordinal(), operation.operandSize(), operation.bitSize());
            emit(Word.Kind.COMPUTE, register(operation, 0), form, sources);
        }
    }

    private void select(Intrinsic intrinsic) {
        switch (intrinsic.op()) {
            case LOAD_BUILT_IN -> {
                int place = PLACES.indexOf(intrinsic.get(Attribute.BUILT_IN, BuiltIn.class));
                if (place < 0) {
                    throw intrinsic.error("acme1 has no subgroups");
                }
                emit(
                        Word.Kind.PLACE,
                        register(intrinsic, 0),
                        Word.fields(place, intrinsic.get(Attribute.COMPONENT), 0));
            }
            case RESOURCE -> {
                Placement.Descriptor place =
                        (Placement.Descriptor) intrinsic.variable().placement();
                if (place.set() > 0xff || place.binding() > 0xffff) {
                    throw intrinsic.error("acme1 has 256 sets of 65536 bindings");
                }
                emit(
                        Word.Kind.DESCRIPTOR,
                        register(intrinsic, 0),
                        Word.fields(place.set(), place.binding(), 0),
                        read(intrinsic.operand(Role.INDEX), 0));
            }
            case LOAD_BUFFER, LOAD_PUSH_CONSTANT, STORE_BUFFER -> access(intrinsic);
            default ->
                throw intrinsic.error(
                        "acme1 does not support " + intrinsic.op().name().toLowerCase(Locale.ROOT));
        }
    }

    private void access(Intrinsic access) {
        int buffer = access.has(Role.RESOURCE) ? read(access.operand(Role.RESOURCE), 0) : Word.NONE;
        int address = read(access.operand(Role.ADDRESS), 0);
        Value data = access.has(Role.DATA) ? access.operand(Role.DATA) : access;
        int bytes = data.bitSize() / Byte.SIZE;
        for (int i = 0; i < data.width(); i++) {
            long form = Word.fields(bytes, i * bytes, 0);
            if (data == access) {
                emit(Word.Kind.LOAD, register(access, i), form, buffer, address);
            } else {
                emit(Word.Kind.STORE, Word.NONE, form, buffer, address, read(data, i));
            }
        }
    }

    private void select(Construct construct) {
        exits.put(construct, new ArrayList<>());
        if (construct instanceof If branch) {
            int skip = emit(Word.Kind.UNLESS, Word.NONE, 0, read(branch.condition(), 0));
            select(branch.thenBlock());
            landHere(skip);
            select(branch.elseBlock());
        } else if (construct instanceof Loop loop) {
            assign(loop.parameters(), loop.operands());
            loopStarts.put(loop, words.size());
            select(loop.body());
        }
        exits.get(construct).forEach(this::landHere);
    }

    private void select(Jump jump) {
        assign(jump.phis(), jump.operands());
        switch (jump.kind()) {
            case YIELD, BREAK -> exits.get(jump.target()).add(emit(Word.Kind.JUMP, Word.NONE, 0));
            case CONTINUE -> emit(Word.Kind.JUMP, Word.NONE, loopStarts.get(jump.target()));
            case END -> emit(Word.Kind.END, Word.NONE, 0);
        }
    }

    /** Phis take their values all at once, and one may be another's source, so the values go through temporaries. */
    private void assign(List<Phi> phis, Value[] values) {
        List<Word> arrivals = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            for (int component = 0; component < values[i].width(); component++) {
                int temporary = registers++;
                emit(Word.Kind.MOVE, temporary, 0, read(values[i], component));
                arrivals.add(Word.of(Word.Kind.MOVE, register(phis.get(i), component), 0, temporary));
            }
        }
        words.addAll(arrivals);
    }

    /** The register that holds a component. A constant is put into a new one. */
    private int read(Value value, int component) {
        if (!(value instanceof Constant || value instanceof Undefined)) {
            return register(value, component);
        }
        emit(Word.Kind.SET, registers, value instanceof Constant constant ? constant.bits(component) : 0);
        return registers++;
    }

    private int register(Value value, int component) {
        if (firstRegisters.putIfAbsent(value, registers) == null) {
            registers += value.width();
        }
        return firstRegisters.get(value) + component;
    }

    private int emit(Word.Kind kind, int result, long immediate, int... sources) {
        words.add(Word.of(kind, result, immediate, sources));
        return words.size() - 1;
    }

    private void landHere(int jump) {
        Word word = words.get(jump);
        words.set(jump, Word.of(word.kind(), Word.NONE, words.size(), word.a()));
    }
}
