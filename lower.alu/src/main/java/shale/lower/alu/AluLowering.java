package shale.lower.alu;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.api.opcode.Evaluation;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Option;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Rewriter;
import shale.ir.api.service.Source;
import shale.ir.api.service.Target;
import shale.opt.algebraic.api.RuleService;
import shale.opt.algebraic.api.Vocabulary;

/**
 * Spells an operation that the target lacks with simpler ones of the same size, mostly by {@code alu.rules}.
 *
 * <pre>
 * before: uadd_carry(a, b)
 * after:  b2i(ult(iadd(a, b), a))
 * </pre>
 */
@Component
public final class AluLowering implements Rewriter {
    private static final String RULES = "alu.rules";

    private final Rewriter rules;
    private final PassInfo info;

    @Activate
    public AluLowering(@Reference RuleService service) {
        rules = service.loadChecked(Lowering.GENERAL, rules(), Vocabulary.BUILT_IN);
        PassInfo.Draft draft =
                Lowering.describe(Lowering.GENERAL, "Spells operations that the target lacks with simpler ones.");
        for (Option option : rules.info().options()) {
            draft.option(option);
        }
        info = draft.build();
    }

    static Source rules() {
        try (InputStream stream = Objects.requireNonNull(AluLowering.class.getResourceAsStream(RULES), RULES)) {
            return new Source(RULES, stream.readAllBytes(), null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public PassInfo info() {
        return info;
    }

    @Override
    public boolean appliesTo(Target target) {
        return target.needs(IrProperties.NATIVE_OPERATIONS);
    }

    @Override
    public Session open(Shader shader, PassContext context) {
        Session byRules = rules.open(shader, context);
        Target target = context.target();
        // Until the last phase, a multiply may still become a 24-bit one.
        boolean keepsMultiplies = context.phase() != Phase.LATE;
        return (instruction, builder) -> {
            if (!(instruction instanceof Operation operation)
                    || target.isNative(operation)
                    || (keepsMultiplies && (operation.is(Op.AMUL) || operation.is(Op.IMUL)))) {
                return false;
            }
            Value replacement = expand(operation, new Code(builder, target));
            if (replacement == null) {
                return byRules.rewrite(operation, builder);
            }
            operation.replaceWith(replacement);
            return true;
        };
    }

    /** What rules cannot say, or say only at great length. */
    private static @Nullable Value expand(Operation operation, Code code) {
        Evaluation.Expansion expansion = operation.opcode().semantics().expansion();
        if (expansion != null) {
            return expansion.build(code.builder(), operation.bitSize(), operation.operands());
        }
        if (operation.width() > 1 && operation.opcode().isPerComponent()) {
            return Vectors.byComponent(operation, code.builder());
        }
        Value a = operation.operand(0);
        return switch ((Op) operation.opcode()) {
            case FDOT -> Vectors.reduced(operation, Op.FMUL, Op.FADD, code);
            case FDPH ->
                code.op(
                        Op.FADD,
                        Vectors.reduced(operation, Op.FMUL, Op.FADD, code),
                        code.builder().component(operation.operand(1), 3));
            case BALL_FEQUAL -> Vectors.reduced(operation, Op.FEQ, Op.IAND, code);
            case BALL_IEQUAL -> Vectors.reduced(operation, Op.IEQ, Op.IAND, code);
            case BANY_FNEQUAL -> Vectors.reduced(operation, Op.FNE, Op.IOR, code);
            case BANY_INEQUAL -> Vectors.reduced(operation, Op.INE, Op.IOR, code);
            case CUBE_FACE_COORD -> Vectors.cubeCoordinates(a, code);
            case FFMA ->
                operation.isExact()
                        ? null
                        : code.op(Op.FADD, code.op(Op.FMUL, a, operation.operand(1)), operation.operand(2));
            case LDEXP -> a.bitSize() == 16 ? null : new Exponents(a, code).scaled(operation.operand(1));
            case FREXP_SIG -> a.bitSize() == 16 ? null : new Exponents(a, code).significand();
            case FREXP_EXP -> a.bitSize() == 16 ? null : new Exponents(a, code).exponent();
            default -> null;
        };
    }
}
