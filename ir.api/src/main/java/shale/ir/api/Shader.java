package shale.ir.api;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.FloatModes;
import shale.ir.api.source.SourceFiles;
import shale.ir.api.type.SpecExpression;
import shale.ir.api.type.Type;

/** One stage of a program: its variables, its body and how it is launched. One thread works on it at a time. */
public final class Shader {
    /** Ways in which a stage asks to be run. */
    public enum Flag {
        EARLY_FRAGMENT_TESTS,
        /** Fragment coordinates count up from the bottom, as in OpenGL. */
        ORIGIN_LOWER_LEFT,
        PIXEL_CENTER_INTEGER,
        /** The colour at location 0 goes to every target, as {@code gl_FragColor} does. */
        BROADCAST_COLOUR,
        DEPTH_GREATER,
        DEPTH_LESS,
        DEPTH_UNCHANGED
    }

    private static final SpecExpression ONE = new SpecExpression.Literal(32, 1);

    private final Stage stage;
    private final SourceFiles sources;
    private final ChangeQueue changes = new ChangeQueue();
    private final ConstantPool constants = new ConstantPool(this);
    private final List<Variable> variables = new ArrayList<>();
    private final List<Variable> variablesById = new ArrayList<>();
    private final Set<Flag> flags = EnumSet.noneOf(Flag.class);
    private final Block body;
    private List<SpecExpression> workgroupSize = List.of(ONE, ONE, ONE);
    private FloatModes floatModes = FloatModes.DEFAULT;
    private int booleanSize = 1;
    private int sharedBytes;
    private int scratchBytes;
    private byte[] constantData = {};
    private String preparedFor = "";
    private int valueCount;

    /** Makes an empty shader. The first of the source files is the one that it is known by. */
    public Shader(Stage stage, SourceFiles sources) {
        this.stage = stage;
        this.sources = sources;
        body = new Block(this, null, Jump.Kind.END);
    }

    /** A shader with this one's settings and variables, and an empty body that {@link Instruction#copy} can fill. */
    public Shader copyDeclarations() {
        Shader copy = new Shader(stage, sources);
        for (Variable variable : variablesById) {
            Variable twin = copy.addVariable(variable.name(), variable.space(), variable.type(), variable.placement());
            twin.setFlags(variable.flags());
            twin.setInitializer(variable.initializer());
            twin.setPosition(variable.position());
        }
        copy.variables.clear();
        variables.forEach(variable -> copy.variables.add(copy.adopt(variable)));
        copy.flags.addAll(flags);
        copy.workgroupSize = workgroupSize;
        copy.floatModes = floatModes;
        copy.booleanSize = booleanSize;
        copy.sharedBytes = sharedBytes;
        copy.scratchBytes = scratchBytes;
        copy.constantData = constantData;
        copy.preparedFor = preparedFor;
        return copy;
    }

    public Stage stage() {
        return stage;
    }

    public SourceFiles sources() {
        return sources;
    }

    public Block body() {
        return body;
    }

    public ChangeQueue changes() {
        return changes;
    }

    /** One more than the highest {@link Value#id} so far. */
    public int valueCount() {
        return valueCount;
    }

    /** A scalar constant. The bits are truncated to the size. */
    public Constant constant(int bitSize, long bits) {
        return constants.constant(bitSize, new long[] {Bits.truncate(bits, bitSize)});
    }

    public Constant constant(int bitSize, long[] components) {
        long[] truncated = new long[components.length];
        for (int i = 0; i < truncated.length; i++) {
            truncated[i] = Bits.truncate(components[i], bitSize);
        }
        return constants.constant(bitSize, truncated);
    }

    public Undefined undefined(int bitSize, int width) {
        return constants.undefined(bitSize, width);
    }

    /**
     * The variables in the order of declaration. Inputs, outputs and descriptors stay listed when their accesses are
     * lowered or gone, since they are the shader's interface. The list must not be changed.
     */
    public List<Variable> variables() {
        return variables;
    }

    /** One more than the highest {@link Variable#id} so far. */
    public int variableCount() {
        return variablesById.size();
    }

    public Variable addVariable(String name, Space space, Type type, Placement placement) {
        Variable variable = new Variable(variablesById.size(), name, space, type, placement);
        variables.add(variable);
        variablesById.add(variable);
        return variable;
    }

    public void removeVariables(Predicate<Variable> unused) {
        variables.removeIf(unused);
    }

    /** The set itself, to read or to change. */
    public Set<Flag> flags() {
        return flags;
    }

    /** The three 32-bit dimensions of a workgroup. */
    public List<SpecExpression> workgroupSize() {
        return workgroupSize;
    }

    /** One dimension of a workgroup, with any specialization constant at its default. */
    public int workgroupSize(int dimension) {
        return (int) workgroupSize.get(dimension).defaultValue();
    }

    public void setWorkgroupSize(List<SpecExpression> dimensions) {
        workgroupSize = List.copyOf(dimensions);
    }

    public FloatModes floatModes() {
        return floatModes;
    }

    public void setFloatModes(FloatModes modes) {
        floatModes = modes;
    }

    /** The size that a {@link Builder} gives new booleans: 1 until they are lowered. */
    public int booleanSize() {
        return booleanSize;
    }

    public void setBooleanSize(int bitSize) {
        booleanSize = bitSize;
    }

    /** The shared memory that offsets have been assigned in. */
    public int sharedBytes() {
        return sharedBytes;
    }

    public void setSharedBytes(int bytes) {
        sharedBytes = bytes;
    }

    /** The private memory per invocation that offsets have been assigned in. */
    public int scratchBytes() {
        return scratchBytes;
    }

    public void setScratchBytes(int bytes) {
        scratchBytes = bytes;
    }

    /** What {@link IntrinsicOp#LOAD_CONSTANT} reads, little-endian. The array must not be changed. */
    public byte[] constantData() {
        return constantData;
    }

    public void setConstantData(byte[] data) {
        constantData = data;
    }

    /** The target whose whole pipeline this shader has been through, or empty. For it, only mandatory steps run again. */
    public String preparedFor() {
        return preparedFor;
    }

    public void setPreparedFor(String target) {
        preparedFor = target;
    }

    /**
     * Erases the history of edits: ids become dense, and they, the lists of uses and breaks, and the change queue, which
     * then holds everything, all follow program order. So equal shaders compile alike, however they were made. Tables
     * that are indexed or hashed by id do not survive this.
     */
    public void canonicalize() {
        valueCount = 0;
        changes.clear();
        constants.forEach(value -> {
            value.id = -1;
            value.firstUse = null;
        });
        body.walk(this::canonicalize);
        constants.forEach(value -> value.id = value.id < 0 ? nextId() : value.id);
    }

    private void canonicalize(Instruction instruction) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            Value operand = instruction.operand(i);
            operand.id = operand.id < 0 ? nextId() : operand.id;
            instruction.use(i).link();
        }
        renumber(instruction);
        if (instruction instanceof Jump jump) {
            if (jump.kind() == Jump.Kind.BREAK && jump.target() instanceof Loop loop) {
                loop.breaks.add(jump);
            }
            return;
        }
        if (instruction instanceof Construct construct) {
            construct.results().forEach(this::renumber);
        }
        if (instruction instanceof Loop loop) {
            loop.parameters().forEach(this::renumber);
            loop.breaks.clear();
        }
        changes.add(instruction);
    }

    private void renumber(Value value) {
        value.id = nextId();
        value.firstUse = null;
    }

    int nextId() {
        return valueCount++;
    }

    /** This shader's own variable for one of itself or of the shader that it was copied from. */
    Variable adopt(Variable variable) {
        return variablesById.get(variable.id());
    }
}
