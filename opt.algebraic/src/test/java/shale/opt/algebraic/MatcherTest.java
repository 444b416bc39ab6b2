package shale.opt.algebraic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import shale.ir.api.Constant;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.opcode.OperandType;
import shale.ir.api.opcode.Semantics;
import shale.ir.api.service.Source;
import shale.ir.api.service.Target;
import shale.ir.api.source.Diagnostic;
import shale.ir.testing.PassFixture;
import shale.opt.algebraic.api.RuleCondition;
import shale.opt.algebraic.api.Vocabulary;
import shale.opt.scalar.DeadCode;
import shale.opt.scalar.Worklist;

/** Each body reads the inputs %a and %b, and its %r is kept. */
class MatcherTest {
    private Vocabulary vocabulary = Vocabulary.BUILT_IN;
    private String header = "";

    private PassFixture rules(String text) {
        return new PassFixture(
                        new DeadCode(), new RuleLoader().loadChecked("t", Source.of("t.rules", text), vocabulary))
                .with(new Worklist());
    }

    private String shader(String body) {
        return "shader fragment\n" + header + "{\n%a:32 = load_input location=0\n%b:32 = load_input location=1\n"
                + "store_output data=%a location=1\nstore_output data=%b location=2\n"
                + body.replace("; ", "\n") + "\nstore_output data=%r\n}\n";
    }

    private void rewrites(PassFixture rules, String before, String after) {
        rules.check(shader(before), shader(after));
    }

    private void leaves(PassFixture rules, String body) {
        rewrites(rules, body, body);
    }

    @Test
    void triesBothOrdersAtEveryLevel() {
        PassFixture rules = rules("iadd(imul(a, #b), a) => imul(a, iadd(b, 1))");
        rewrites(rules, "%p:32 = imul 4, %a; %r:32 = iadd %a, %p", "%r:32 = imul %a, 5");
        leaves(rules, "%p:32 = imul 4, %a; %r:32 = iadd %b, %p");
    }

    @Test
    void theFirstRuleWinsWhateverItsShape() {
        rewrites(rules("imul(a, #b) => ineg(a)\nimul(a, -1) => inot(a)"), "%r:32 = imul %a, -1", "%r:32 = ineg %a");
        rewrites(rules("imul(a, -1) => inot(a)\nimul(a, #b) => ineg(a)"), "%r:32 = imul -1, %a", "%r:32 = inot %a");
    }

    @Test
    void aLiteralMatchesItsBitsAtTheValuesSizeOnly() {
        leaves(rules("fmul(a, 1.0) => a"), "%r:32 = fmul %a, 0x3c00");
        leaves(rules("iand(a, -1) => a"), "%r:32 = iand %a, 255");
        leaves(rules("fadd(a, -0.0) => a"), "%r:32 = fadd %a, 0.0");
    }

    @Test
    void sizesAndTypesMustMatch() {
        leaves(rules("ineg(a@16) => inot(a)"), "%r:32 = ineg %a");
        PassFixture typed = rules("ineg(a@uint32) => inot(a)");
        leaves(typed, "%s:32 = imax %a, %b; %r:32 = ineg %s");
        rewrites(typed, "%s:32 = umax %a, %b; %r:32 = ineg %s", "%s:32 = umax %a, %b; %r:32 = inot %s");
    }

    @Test
    void seesThroughSwizzles() {
        rewrites(
                rules("fneg(fneg(a)) => a"),
                "%v:32x2 = vec %a, %b; %m:32x2 = fabs %v; %n:32x2 = fneg %m; %s:32x3 = swizzle %n [1, 1, 0];"
                        + " %t:32x3 = fneg %s; %r:32 = fdot %t, %t",
                "%v:32x2 = vec %a, %b; %m:32x2 = fabs %v; %t:32x3 = swizzle %m [1, 1, 0]; %r:32 = fdot %t, %t");
    }

    @Test
    void differentSwizzlesOfOneVectorAreDifferentValues() {
        leaves(
                rules("isub(a, a) => 0"),
                "%v:32x2 = vec %a, %b; %s:32x2 = swizzle %v [1, 0]; %d:32x2 = isub %v, %s; %r:32 = fdot %d, %d");
    }

    @Test
    void aConditionMustHoldInEveryComponent() {
        PassFixture rules = rules("imul(a, #b) if is_power_of_two(b) => ishl(a, find_lsb(b))");
        String form = "%%v:32x2 = vec %%a, %%b; %%p:32x2 = %s %%v, (%s):32; %%r:32 = fdot %%p, %%p";
        rewrites(rules, String.format(form, "imul", "2, 8"), String.format(form, "ishl", "1, 3"));
        leaves(rules, String.format(form, "imul", "2, 6"));
    }

    @Test
    void anInexactRuleKeepsAwayFromPreciseValuesAndStrictModes() {
        PassFixture rules = rules("~fsub(fadd(a, b), b) => fabs(a)");
        rewrites(rules, "%s:32 = fadd %a, %b; %r:32 = fsub %s, %b", "%r:32 = fabs %a");
        leaves(rules, "%s:32 = exact fadd %a, %b; %r:32 = fsub %s, %b");
        leaves(rules, "%s:32 = fadd %a, %b; %r:32 = exact fsub %s, %b");
        leaves(rules, "%s:32 = fadd %a, %b; %d:32 = fsub %s, %b; %nan:1 = exact fne %d, %d; %r:32 = b2f32 %nan");
        header = "float_mode 32 nearest_even specials\n";
        leaves(rules, "%s:32 = fadd %a, %b; %r:32 = fsub %s, %b");
    }

    @Test
    void whatReplacesAPreciseOperationIsPrecise() {
        rewrites(
                rules("fneg(fmul(a, #b)) => fmul(a, fneg(b))"),
                "%p:32 = exact fmul %a, 3.0; %r:32 = fneg %p",
                "%r:32 = exact fmul %a, -3.0");
    }

    @Test
    void conditionsSeeRangesUsesAndTheTarget() {
        PassFixture ranges = rules("umin(a, b) if always_ule(a, b) => a");
        rewrites(ranges, "%m:32 = iand %a, 7; %r:32 = umin %m, 7", "%r:32 = iand %a, 7");
        leaves(ranges, "%m:32 = iand %a, 7; %r:32 = umin %m, 6");
        leaves(
                rules("ineg(d:isub(a, b)) if is_used_once(d) => isub(b, a)"),
                "%d:32 = isub %a, %b; %n:32 = ineg %d; %r:32 = ior %n, %d");
        PassFixture feature = rules("ineg(a) if has(no-negate) => isub(0, a)");
        leaves(feature, "%r:32 = ineg %a");
        rewrites(feature.with(targetWithout(Op.INEG, "no-negate")), "%r:32 = ineg %a", "%r:32 = isub 0, %a");
    }

    @Test
    void aConditionCanReadAnOperationOnConstantsThatWasNotFolded() {
        rewrites(
                rules("imul(a, s:iadd(#b, #c)) if ieq(s, 1) => a"),
                "%s:32 = iadd 3, -2; %p:32 = imul %a, %s; %r:32 = ineg %p",
                "%r:32 = ineg %a");
    }

    @Test
    void afterLoweringNoRuleBringsInWhatTheTargetLacks() {
        PassFixture rules = rules("phase: late\nisub(0, a) => ineg(a)");
        rewrites(rules, "%r:32 = isub 0, %a", "%r:32 = ineg %a");
        leaves(rules.with(targetWithout(Op.INEG)), "%r:32 = isub 0, %a");
    }

    @Test
    void rulesThatUndoEachOtherAreStoppedAndNamed() {
        PassFixture rules = rules("one: ineg(a) => isub(0, a)\ntwo: isub(0, a) => ineg(a)");
        leaves(rules, "%r:32 = ineg %a");
        assertEquals(
                "the rules one and two undo each other; rewriting was stopped here",
                rules.reports().get(0).message());
    }

    @Test
    void plugInsAddOpcodesAndConditions() {
        Opcode triple = Opcode.of(
                "acme.triple",
                "Three times.",
                Semantics.unary(OperandType.INT32, (math, a) -> 3 * a)
                        .expandsTo((builder, size, operands) -> builder.op(Op.IMUL, operands[0], builder.int32(3))));
        vocabulary = new Vocabulary(List.of(() -> List.of(triple)), List.of(new IsThree()));
        String rule = "imul(a@32, #b) if acme.is_three(b) => acme.triple(a)";
        assertEquals(
                1,
                new RuleLoader().check(Source.of("t.rules", rule), vocabulary).rules());
        PassFixture rules = rules(rule);
        leaves(rules, "%r:32 = imul %a, 3");
        rewrites(rules.with(new OpcodeTable(List.of(triple))), "%r:32 = imul %a, 3", "%r:32 = acme.triple %a");
    }

    @Test
    void explainsNearMisses() {
        PassFixture rules = rules("shift: imul(ineg(a), #b) if is_power_of_two(b) => ineg(ishl(a, find_lsb(b)))");
        leaves(rules.set("explain", "shift"), "%n:32 = ineg %a; %p:32 = imul %n, 6; %r:32 = imul %p, %n");
        List<String> notes = rules.reports().stream().map(Diagnostic::message).toList();
        assertTrue(notes.contains("shift does not match here: 'is_power_of_two(b)' does not hold"), notes::toString);
        assertTrue(
                notes.contains("shift does not match here: it needs the constant 'b' where there is imul"),
                notes::toString);
    }

    private static Target targetWithout(Op missing, String... features) {
        return new Target("t", 64, Set.of(), (opcode, from, to) -> opcode != missing, Set.of(features), Map.of());
    }

    private static final class IsThree implements RuleCondition {
        @Override
        public String conditionName() {
            return "acme.is_three";
        }

        @Override
        public boolean holds(Query query) {
            return query.argument(0) instanceof Constant constant && constant.bits() == 3;
        }
    }
}
