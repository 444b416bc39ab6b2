package shale.opt.algebraic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Source;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Diagnostic;
import shale.opt.algebraic.api.CheckSummary;
import shale.opt.algebraic.api.Vocabulary;

class CheckerTest {
    private static CheckSummary check(String text) {
        return new RuleLoader().check(Source.of("t.rules", text), Vocabulary.BUILT_IN);
    }

    private static List<Diagnostic> errors(String text) {
        return assertThrows(CompileException.class, () -> check(text)).diagnostics();
    }

    private static PassInfo info(String text) {
        return new RuleLoader()
                .load("t", Source.of("t.rules", text), Vocabulary.BUILT_IN)
                .info();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fneg(fneg(a)) => a",
                "~fadd(a, 0.0) => a",
                "fmul@32(a, 2.0@32) => fadd(a, a)",
                "imul(a@32, #b) if is_power_of_two(b) => ishl(a, find_lsb(b))",
                "  fmul(a, 2) => fadd(a, a)  // a whole number where a float belongs",
                "f2f32(f2fmp(a)) => a",
                "b32csel(flt32(a, b), c, c) => c",
                "ine32(a@bool32, 0) => a",
                "~fdot3(a, b) => fadd(fdot2(a.zy, b.zy), fmul(a.x, b.x))",
                "~fdot2(vec2(a, 0.0), b) => fmul(a, b.x)",
                "fdph(a, b) => fdot4(vec4(a.x, a.y, a.z, 1.0), b)",
                "~fadd(fadd(a, b), #c) if !is_constant(b) && !is_constant(a) => fadd(a, fadd(b, c))",
                "~flt(fadd(a, #b), #c) => flt(a, fsub(c, b))",
                "udiv(a, a) => 1",
                "iand(a@uint32, 0xffffffff) => a",
                "imul(a@32, b) if always_ule(a, 0xffffff) && always_ule(b, 0xffffff) => umul24(a, b)",
                "fsub(a, b) if has(no-subtract) || !native(fsub) => fadd(a, fmul(b, -1.0))"
            })
    void acceptsSoundRules(String rule) {
        assertEquals(1, check(rule).rules());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "fadd(a, 0.0) => a; with a@32 = -0.0 (0x80000000), the left side gives 0.0 (0x00000000) but the right",
                "imul(a@32, b) => imul24(a, b); counterexample: with a@32 = ",
                "fmul(a, 0.0) => 0.0; counterexample: with a@32 = ",
                "imul24(imul24(a, b), c) => imul24(a, imul24(b, c)); counterexample",
                "inot(flt(a, b)) => fge(a, b); NaN",
                "ushr(ishl(a, 8), 8) => iand(a, 0xffffff); a@64",
                "ieq(a@32, 0x12345678) => false; a@32 = 305419896",
                "~fadd(a, 0.01) => a; counterexample",
                "~flt(a, b) => fge(b, a); counterexample",
                "~iadd(a, 1) => a; counterexample",
                "~fabs(a) => fmul(fsqrt(a), fsqrt(a)); NaN",
                "f2fmp(a) => f2fmp(fneg(a)); counterexample",
                "imul(a, 0) => imul(udiv(a, a), 0); an undefined result",
                "iand(a@32, b) => b32csel(a, b, 0); counterexample",
                "iabs(a) if !is_not_negative(a) => ineg(a); counterexample",
                "iabs(a) if is_used_once(a) => a; counterexample",
                "f2f16(a@32) => f2f16_rtne(a); when rounding toward zero",
                "imul(a, b) => amul(a, b); only amul can become it",
                "iadd(a, #b) if ult(b, b) => a; cannot be tested"
            })
    void refusesUnsoundRules(String rule, String expected) {
        String message = errors(rule).get(0).message();
        assertTrue(message.contains(expected), message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {
                "fnug(a) => a; 1; unknown opcode 'fnug'",
                "fneg(a) => b; 12; 'b' does not appear in the pattern",
                "fneg(a, b) => a; 1; 'fneg' takes 1 operand, not 2",
                "fneg(a) a; 9; expected '=>', found 'a'",
                "fneg(a; 7; expected ')', found the end of the line",
                "fneg(a) => a é; 14; found 'é'",
                "a => a; 1; a pattern must be an operation",
                "fneg(a@33) => a; 8; '33' is no size",
                "fneg(a@8) => a; 6; contradictory sizes: 'a' has 8 bits, but needs 16 or 32 or 64 here",
                "fadd(a@32, b@16) => a; 12; contradictory sizes",
                "f2f16(a@32) => a; 16; contradictory sizes",
                "fdot(vec2(a, b), vec3(a, b, c)) => a; 18; contradictory widths",
                "imul(a, b) => imul24(a, b); 9; the size of 'b' is ambiguous",
                "u2u(u2u(a)) => a; 9; the size of 'a' is ambiguous",
                "u2f32(a) => f2f32(u2f(a)); 19; the size of 'u2f' is ambiguous",
                "iadd(a, 1.5) => a; 9; '1.5' is a float",
                "iadd(a@8, 256) => a; 11; contradictory sizes",
                "iadd(a, 1x) => a; 9; '1x' is not a number",
                "iadd(a, b) if is_odd(b) => a; 15; unknown condition 'is_odd'",
                "iadd(a, b) if ult(b, 3) => a; 15; can compute only with constants",
                "iadd(a, b) if always_ult(b) => a; 15; takes 2 arguments, not 1",
                "r: fneg(a) => fneg(fneg(r)); 25; cannot use the value that it replaces",
                "phase: early; 8; expected a phase"
            })
    void locatesMistakes(String rule, int column, String expected) {
        Diagnostic error = errors("// first line\n" + rule).get(0);
        assertTrue(error.message().contains(expected), error.message());
        assertEquals("t.rules:2:" + column, error.location().toString());
    }

    @Test
    void reportsEveryBadRuleOfAFile() {
        assertEquals(2, errors("fneg(a) => a\nineg(ineg(a)) => a\nfneg(").size());
    }

    @Test
    void givesUpOnAFileOfNothingButErrors() {
        assertEquals(51, errors("?\n".repeat(10_000)).size());
    }

    @Test
    void refusesEndlessNesting() {
        assertTrue(errors("fneg(".repeat(100_000)).get(0).message().contains("at most 64 terms"));
        assertTrue(errors("fneg(a) if " + "(".repeat(100_000)).get(0).message().contains("at most 64 parts"));
    }

    @Test
    void readsAFileAsEditorsSaveIt() {
        assertEquals(
                2,
                check("\uFEFFphase: late\r\n\r\n\tineg(ineg(a)) => a\r\ninot(inot(a)) => a")
                        .rules());
    }

    @Test
    void takesPhasesAndTargetsFromTheHeader() {
        assertEquals(Set.of(Phase.OPTIMIZE), info("ineg(ineg(a)) => a").phases());
        PassInfo info = info("phase: lower, late\ntargets: gfx900, a660\nineg(ineg(a)) => a");
        assertEquals(Set.of(Phase.LOWER, Phase.LATE), info.phases());
        assertEquals(Set.of("gfx900", "a660"), info.targets());
        assertTrue(info("lowering\nineg(a) => isub(0, a)").mandatory());
    }

    @Test
    void namesRulesThatUndoEachOther() {
        List<Diagnostic> errors = errors("split: isub(a, b) => iadd(a, ineg(b))\niadd(a, ineg(b)) => isub(a, b)");
        assertEquals(1, errors.size());
        assertEquals(
                "the rules split and t.rules:2 undo each other", errors.get(0).message());
    }

    @ParameterizedTest
    @ValueSource(strings = {"iadd(a, b) => iadd(b, a)", "ineg(a) => ineg(ineg(ineg(a)))"})
    void namesARuleThatFeedsItself(String rule) {
        assertEquals(
                "the rule t.rules:1 matches its own result without end",
                errors(rule).get(0).message());
    }

    @Test
    void aRuleThatAShippedOneUndoesWaitsForLowering() {
        String rule = "isub(a, b) => iadd(a, ineg(b))";
        assertTrue(check(rule).warnings().get(0).message().contains("integer.rules:"));
        assertTrue(info(rule).phases().contains(Phase.LOWER));
    }
}
