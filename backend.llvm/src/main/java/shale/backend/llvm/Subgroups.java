package shale.backend.llvm;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Stage;
import shale.ir.api.opcode.Op;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Modifiers;
import shale.isa.gcn.stage.LaneMoves;

/** Translates the intrinsics that look at other lanes. Data moves between them in 32-bit words. */
final class Subgroups {
    private static final int QUAD_MASK = 3;
    private static final Term ALL_BANKS = Term.word(0xf);

    private final Body body;
    private final Terms terms;
    private final Operations operations;

    Subgroups(Body body, Terms terms, Operations operations) {
        this.body = body;
        this.terms = terms;
        this.operations = operations;
    }

    /** Each lane's own number. */
    Term lane() {
        return word("amdgcn.mbcnt.hi", Term.word(-1), word("amdgcn.mbcnt.lo", Term.word(-1), Term.ZERO));
    }

    void translate(Intrinsic intrinsic) {
        Term none = Term.integer(0, Long.SIZE);
        switch (intrinsic.op()) {
            case ELECT -> {
                Term lane = lane();
                terms.defineCondition(intrinsic, body.compare("icmp eq", lane, word("amdgcn.readfirstlane.i32", lane)));
            }
            case VOTE_ANY ->
                terms.defineCondition(intrinsic, body.compare("icmp ne", ballot(condition(intrinsic)), none));
            case VOTE_ALL ->
                terms.defineCondition(intrinsic, body.compare("icmp eq", ballot(body.not(condition(intrinsic))), none));
            case BALLOT -> {
                List<Term> words = body.words(ballot(condition(intrinsic)));
                terms.define(intrinsic, List.of(words.get(0), words.get(1), Term.ZERO, Term.ZERO));
            }
            default -> {
                List<Term> components = new ArrayList<>(terms.components(intrinsic.operand(Role.DATA)));
                components.replaceAll(component -> exchange(intrinsic, component));
                terms.define(intrinsic, components);
            }
        }
    }

    private Term condition(Intrinsic intrinsic) {
        return terms.condition(intrinsic.operand(Role.CONDITION));
    }

    private Term ballot(Term condition) {
        return body.call(LlvmType.LONG, "amdgcn.ballot.i64", condition);
    }

    private Term word(String name, Term... arguments) {
        return body.call(LlvmType.WORD, name, arguments);
    }

    private Term perWord(Term data, UnaryOperator<Term> function) {
        return body.fromWords(
                body.words(data).stream().map(function).toList(), data.type().bits());
    }

    private Term exchange(Intrinsic intrinsic, Term data) {
        return switch (intrinsic.op()) {
            case DERIVATIVE_X, DERIVATIVE_Y ->
                derivative(data, intrinsic.is(IntrinsicOp.DERIVATIVE_X) ? 0 : 1, intrinsic.get(Attribute.FINE) != 0);
            case READ_FIRST -> perWord(data, word -> word("amdgcn.readfirstlane.i32", word));
            case READ_LANE -> readLane(data, terms.integer(intrinsic, Role.INDEX));
            case SHUFFLE -> shuffle(data, terms.integer(intrinsic, Role.INDEX));
            case QUAD_BROADCAST -> {
                Term corner = body.binary("and", lane(), Term.word(~QUAD_MASK));
                yield inWholeQuad(
                        intrinsic, shuffle(data, body.binary("or", corner, terms.integer(intrinsic, Role.INDEX))));
            }
            case QUAD_SWAP ->
                inWholeQuad(
                        intrinsic,
                        permute(data, LaneMoves.inQuad(QUAD_MASK, intrinsic.get(Attribute.LANE_MASK) & QUAD_MASK)));
            default -> combine(intrinsic, data);
        };
    }

    private Term readLane(Term data, Term lane) {
        return perWord(data, word -> word("amdgcn.readlane.i32", word, lane));
    }

    private Term shuffle(Term data, Term lane) {
        Term address = body.binary("shl", lane, Term.word(2));
        return perWord(data, word -> word("amdgcn.ds.bpermute", address, word));
    }

    private Term permute(Term data, int control) {
        return perWord(data, word -> across(Term.ZERO, word, control, LaneMoves.ALL_ROWS));
    }

    private Term across(Term otherwise, Term word, int control, int rows) {
        return word(
                "amdgcn.update.dpp.i32", otherwise, word, Term.word(control), Term.word(rows), ALL_BANKS, Term.FALSE);
    }

    private Term inWholeQuad(Intrinsic intrinsic, Term result) {
        return intrinsic.shader().stage() == Stage.FRAGMENT ? wholeQuad(result) : result;
    }

    /** Has helper lanes compute all that a result depends on. */
    private Term wholeQuad(Term result) {
        return perWord(result, word -> word("amdgcn.wqm.i32", word));
    }

    Term derivative(Term data, int axis, boolean fine) {
        Term near = permute(data, LaneMoves.derivative(axis, fine, false));
        Term far = permute(data, LaneMoves.derivative(axis, fine, true));
        return wholeQuad(body.binary("fsub", body.asFloat(far), near));
    }

    /** A reduction or a scan, in all lanes: from {@code set.inactive} to {@code strict.wwm}. */
    private Term combine(Intrinsic scan, Term data) {
        int size = data.type().bits();
        Term identity = Term.integer(LaneMoves.identity(scan, size), size);
        Term sum = beside(data, identity, (word, neutral) -> word("amdgcn.set.inactive.i32", word, neutral));
        if (scan.is(IntrinsicOp.EXCLUSIVE_SCAN)) {
            sum = moved(sum, identity, new LaneMoves.Step(Modifiers.WAVE_SHIFT_RIGHT, LaneMoves.ALL_ROWS));
        }
        for (LaneMoves.Step step : LaneMoves.steps(scan)) {
            sum = operations.apply(
                    scan.get(Attribute.OPERATION, Op.class), size, true, List.of(moved(sum, identity, step), sum));
        }
        Term total = LaneMoves.endsInLastLane(scan) ? readLane(sum, Term.word(Chip.WAVE_SIZE - 1)) : sum;
        return perWord(total, word -> word("amdgcn.strict.wwm.i32", word));
    }

    private Term moved(Term sum, Term identity, LaneMoves.Step step) {
        return step.control() == LaneMoves.SWAP_ROWS
                ? perWord(sum, word -> word("amdgcn.ds.swizzle", word, Term.word(step.control())))
                : beside(sum, identity, (word, neutral) -> across(neutral, word, step.control(), step.rows()));
    }

    /** Applies a function to the matching words of two values. */
    private Term beside(Term first, Term second, BinaryOperator<Term> function) {
        List<Term> words = new ArrayList<>(body.words(first));
        List<Term> others = body.words(second);
        for (int i = 0; i < words.size(); i++) {
            words.set(i, function.apply(words.get(i), others.get(i)));
        }
        return body.fromWords(words, first.type().bits());
    }
}
