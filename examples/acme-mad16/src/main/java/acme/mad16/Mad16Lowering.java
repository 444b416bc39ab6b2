package acme.mad16;

import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Builder;
import shale.ir.api.Instruction;
import shale.ir.api.Shader;
import shale.ir.api.Use;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Option;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.core.analysis.Ranges;

/**
 * Uses the 16-bit multiplier where both operands provably fit, and leaves every other multiply at full size.
 *
 * <pre>
 * iadd(imul(iand(a, 255), 12), b)
 * acme.mad16(iand(a, 255), 12, b)
 * </pre>
 *
 * It has the name of Shale's own lowering and a higher ranking, so it takes that one's place.
 */
@Component(property = "service.ranking:Integer=10")
public final class Mad16Lowering implements Pass {
    private static final String FUSE = "fuse";

    private static final PassInfo INFO = PassInfo.named("lower.imad24", "Uses ACME's 16-bit multiply-add.")
            .in(Phase.LOWER)
            .after(IrProperties.OFFSETS)
            .option(Option.ofBoolean(FUSE, true, "Whether a following add joins the multiply."))
            .build();

    @Override
    public PassInfo info() {
        return INFO;
    }

    @Override
    public void run(Shader shader, PassContext context) {
        List<Instruction> multiplies = new ArrayList<>();
        shader.body().walk(instruction -> {
            if (isNarrowMultiply(instruction)) {
                multiplies.add(instruction);
            }
        });
        Builder builder = new Builder(shader);
        for (Instruction multiply : multiplies) {
            Instruction replaced = multiply;
            Value addend = builder.integerLike(multiply, 0);
            Use use = multiply.firstUse();
            if (context.booleanOption(FUSE)
                    && multiply.isUsedOnce()
                    && use.user().is(Op.IADD)) {
                replaced = use.user();
                addend = replaced.operand(1 - use.index());
            }
            builder.before(replaced);
            replaced.replaceWith(builder.op(Mad16Opcode.MAD16, multiply.operand(0), multiply.operand(1), addend));
        }
    }

    private static boolean isNarrowMultiply(Instruction instruction) {
        return (instruction.is(Op.IMUL) || instruction.is(Op.AMUL))
                && instruction.bitSize() == 32
                && Ranges.fitsUnsigned(instruction.operand(0), 16)
                && Ranges.fitsUnsigned(instruction.operand(1), 16);
    }
}
