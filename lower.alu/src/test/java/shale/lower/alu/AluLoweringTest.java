package shale.lower.alu;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import shale.ir.api.Value;
import shale.ir.api.opcode.FloatModes;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.opcode.OperandType;
import shale.ir.api.opcode.Semantics;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Positions;
import shale.ir.testing.PassFixture;
import shale.opt.algebraic.RuleLoader;
import shale.opt.algebraic.api.Vocabulary;
import shale.opt.scalar.Worklist;

class AluLoweringTest {
    private final Trial trial = new Trial(FloatModes.DEFAULT);

    @Test
    void itsRulesPassTheChecker() {
        assertTrue(
                new RuleLoader().check(AluLowering.rules(), Vocabulary.BUILT_IN).samples() > 0);
    }

    @Test
    void multipliesWaitForTheLastPhase() {
        String text = """
                shader fragment
                {
                  %a:32 = load_input location=0
                  %b:32 = amul %a, 12
                  %c:32 = imul %b, %a
                  store_output data=%c
                }
                """;
        new PassFixture(new AluLowering(new RuleLoader()))
                .with(new Worklist())
                .with(Machine.MOBILE.target())
                .check(text, text);
    }

    @Test
    void aPlugInOpcodeIsExpandedAndThenLoweredFurther() {
        Opcode third = Opcode.of(
                "acme.third",
                "A third.",
                Semantics.unary(OperandType.UINT32, (math, a) -> a / 3)
                        .expandsTo((builder, size, operands) -> builder.op(Op.UDIV, operands[0], builder.int32(3))));
        trial.lower(trial.builder.op(third, trial.input(32, 2)), Machine.BARE.target(), false);
        assertArrayEquals(new long[] {33, 0x55555555}, trial.run(100, 0xffffffffL));
    }

    @Test
    void aMultiplyAddThatIsNotPreciseIsSplit() {
        Value a = trial.input(32, 1);
        trial.lower(trial.builder.op(Op.FFMA, a, a, a), Machine.BARE.target(), false);
        assertArrayEquals(new long[] {Floats.bits(12, 32)}, trial.run(Floats.bits(3, 32)));
    }

    @Test
    void whatCannotBeLoweredIsALocatedError() {
        trial.shader.sources().add("a.comp", "");
        Value a = trial.input(64, 1);
        trial.builder.setPosition(Positions.of(0, 7, 9));
        Value sine = trial.builder.op(Op.FSIN, a);
        CompileException error =
                assertThrows(CompileException.class, () -> trial.lower(sine, Machine.MOBILE.target(), false));
        assertEquals("a.comp:7:9: error: 'fsin' at 64 bits is not supported on MOBILE", error.getMessage());
    }
}
