package shale.frontend.spirv;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import shale.ir.api.Constant;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.api.build.StructuredBuilder;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.FrontendContext;
import shale.ir.api.source.Positions;
import shale.ir.api.type.SpecExpression;
import shale.ir.core.library.SpecExpressions;
import shale.isa.spirv.Decoration;
import shale.isa.spirv.Spv;

/** The state of one attempt at translating an entry point, which all its parts share. */
final class Translation {
    /** The most instructions after inlining. */
    private static final int MAX_STATEMENTS = 1_000_000;

    final Module module;
    final Shader shader;
    final StructuredBuilder builder;
    final Terms globals;
    final Types types;

    private final FrontendContext context;
    private final Set<Integer> escaping;
    private final Map<Integer, Integer> files = new HashMap<>();
    private int statements;

    /** The set holds the ids that are known to escape, and gets those that this attempt finds. */
    Translation(Module module, Shader shader, FrontendContext context, Set<Integer> escaping) {
        this.module = module;
        this.shader = shader;
        this.context = context;
        this.escaping = escaping;
        builder = new StructuredBuilder(shader, context.optimizing());
        globals = new Terms(this, null);
        types = new Types(module, id -> expression(index32(globals.value(id)), 0));
    }

    void escapes(int id) {
        escaping.add(id);
    }

    boolean isEscaping(int id) {
        return escaping.contains(id);
    }

    Term undefined(int type) {
        return types.fill(type, leaf -> shader.undefined(leaf.bitSize(), leaf.width()));
    }

    /**
     * An index or a length at the size that the IR takes. A negative one is never in bounds, and glslang emits unsigned
     * bytes as indices though SPIR-V reads those as signed, so it is extended with zeros.
     */
    Value index32(Value value) {
        if (value instanceof Constant constant && value.width() == 1) {
            return builder.int32(constant.bits());
        }
        return value.bitSize() == 32 ? value : builder.op(Op.U2U, 32, value);
    }

    /** A signed operand at the size that the IR takes. */
    Value integer32(Value value) {
        if (value instanceof Constant constant && value.width() == 1) {
            return builder.int32(constant.signed(0));
        }
        return value.bitSize() == 32 ? value : builder.op(Op.I2I, 32, value);
    }

    /** One component of a value that was built from constants and specialization constants alone. */
    static SpecExpression expression(Value value, int component) {
        SpecExpression expression = SpecExpressions.of(value, component);
        if (expression == null) {
            throw Refusal.malformed("a size is not constant");
        }
        return expression;
    }

    /** Prepares the builder for an instruction: its source line, and the flags that its decorations ask for. */
    void begin(Statement statement) {
        if (++statements > MAX_STATEMENTS || shader.valueCount() > 2 * MAX_STATEMENTS) {
            throw new Refusal("the shader has more than " + MAX_STATEMENTS + " instructions after inlining");
        }
        context.checkCancelled();
        if (statement.opcode() == Spv.Line && files.size() < Positions.MAX_FILES - 1) {
            int file = files.computeIfAbsent(
                    statement.get(0),
                    id -> shader.sources().add(module.definition(id, Spv.String).string(0), ""));
            builder.setPosition(Positions.of(file, statement.get(1), Math.max(1, statement.get(2))));
        } else if (statement.opcode() == Spv.NoLine) {
            builder.setPosition(Positions.NONE);
        }
        Map<Decoration, Integer> decorations = module.decorations.of(statement.result());
        builder.setFlags((decorations.containsKey(Decoration.NoContraction) ? Operation.EXACT : 0)
                | (decorations.containsKey(Decoration.RelaxedPrecision) ? Operation.RELAXED : 0));
    }
}
