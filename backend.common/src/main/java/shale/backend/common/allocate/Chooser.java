package shale.backend.common.allocate;

import java.util.Arrays;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.Pseudo;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.Value;

/**
 * Picks free registers so that later copies fall away. A value follows its chain of partners to one whose place is
 * known. The first part of a vector to be defined plans a place for the whole, and other values keep out of it.
 */
final class Chooser {
    /** Bounds the work for each value. Chains run through tied operands and phis, and can be as long as the program. */
    private static final int MAX_CHAIN = 8;

    private static final int MAX_PHI_OPERANDS = 4;

    private final Assignment assignment;
    private final Affinities affinities;
    private final int[] plans;
    private int now;

    Chooser(Program program, Assignment assignment, Affinities affinities) {
        this.assignment = assignment;
        this.affinities = affinities;
        plans = new int[program.valueCount()];
        Arrays.fill(plans, Register.NONE);
    }

    /** Moves on to the next position, as {@link Affinities} counts them. */
    void advance() {
        now++;
    }

    /** A free place for an instruction's result, or none. */
    int forResult(Instruction instruction, int index) {
        Value value = (Value) instruction.result(index);
        Bank bank = assignment.bank(value);
        // A fixed operand may be copied to the special register, where an early result would overwrite it.
        int special = instruction.isEarlyClobber() ? Register.NONE : instruction.preferredResult(index);
        if (special != Register.NONE && affinities.isBrief(value) && bank.isFree(special, value.size())) {
            return special;
        }
        int register = instruction instanceof Pseudo pseudo ? inPlace(pseudo, index) : Register.NONE;
        if (register == Register.NONE) {
            register = withPartners(value);
        }
        int preferred = instruction.preferredOperand();
        if (register == Register.NONE
                && index == 0
                && preferred != Instruction.NO_OPERAND
                && instruction.operand(preferred) instanceof Value operand
                && canTake(value, operand, 0)
                && !bank.isWanted(assignment.register(operand), now, affinities.end(value))) {
            register = assignment.register(operand);
        }
        return register != Register.NONE ? register : anywhere(value);
    }

    /**
     * A place for a phi that saves a copy, or none. A copy on this first edge is better than one on a later edge, whose
     * block is often empty without it.
     */
    int forPhi(Pseudo phi) {
        for (int i = Math.min(phi.operandCount(), MAX_PHI_OPERANDS) - 1; i >= 0; i--) {
            if (phi.operand(i) instanceof Value operand && canTake(phi.value(), operand, 0)) {
                return assignment.register(operand);
            }
        }
        return Register.NONE;
    }

    /** A free place for a phi none of whose operands offers one, or none. */
    int forUnrelatedPhi(Pseudo phi) {
        int register = withPartners(phi.value());
        return register != Register.NONE ? register : anywhere(phi.value());
    }

    /** Records a phi's place for the operands that are still to be defined. */
    void settle(Pseudo phi) {
        plans[phi.value().id()] = assignment.register(phi.value());
    }

    /** Asks that the registers of a value that has just died be kept for the next value of the same phi. */
    void noteDeath(Value value) {
        Value partner = affinities.partner(value);
        if (Pseudo.is(value.definition(), Pseudo.Kind.PHI)) {
            keepForOperands(value.definition(), value, plans[value.id()]);
        }
        if (partner != null && Pseudo.is(partner.definition(), Pseudo.Kind.PHI)) {
            keepForOperands(partner.definition(), value, assignment.register(value));
        }
    }

    private void keepForOperands(Instruction phi, Value dead, int register) {
        for (int i = 0; i < Math.min(phi.operandCount(), MAX_PHI_OPERANDS); i++) {
            if (phi.operand(i) instanceof Value operand && affinities.start(operand) > now) {
                assignment.bank(dead).want(register, dead.size(), affinities.start(operand));
                return;
            }
        }
    }

    private int anywhere(Value value) {
        Bank bank = assignment.bank(value);
        int register = bank.bestFit(value.registerClass(), now, affinities.end(value));
        return register != Register.NONE ? register : bank.bestFit(value.registerClass());
    }

    /** Whether a value can start this many units past another, which has been allocated. */
    private boolean canTake(Value value, Value other, int offset) {
        return other.fileIndex() == value.fileIndex()
                && assignment.register(other) != Register.NONE
                && assignment.bank(value).fits(value.registerClass(), assignment.register(other) + offset);
    }

    /** The place at which a split or collect copies least. */
    private int inPlace(Pseudo pseudo, int index) {
        Value value = (Value) pseudo.result(index);
        int offset = 0;
        if (pseudo.kind() == Pseudo.Kind.SPLIT) {
            for (int i = 0; i < index; i++) {
                offset += pseudo.result(i).size();
            }
            return pseudo.operand(0) instanceof Value whole && canTake(value, whole, offset)
                    ? assignment.register(whole) + offset
                    : Register.NONE;
        }
        int best = Register.NONE;
        int bestSaving = 0;
        for (int i = 0; i < pseudo.operandCount(); i++) {
            if (pseudo.operand(i) instanceof Value part && canTake(value, part, pseudo.operandOffset(i) - offset)) {
                int register = assignment.register(part) + pseudo.operandOffset(i) - offset;
                int saving = unitsInPlace(pseudo, register);
                if (saving > bestSaving) {
                    best = register;
                    bestSaving = saving;
                }
            }
            offset += value.file().units(pseudo.operandBits(i));
        }
        return best;
    }

    private int unitsInPlace(Instruction collect, int register) {
        int units = 0;
        int unit = register;
        for (int i = 0; i < collect.operandCount(); i++) {
            if (collect.operand(i) instanceof Value part
                    && isAt(part, collect.value(), unit - collect.operandOffset(i))) {
                units += part.file().units(collect.operandBits(i));
            }
            unit += collect.value().file().units(collect.operandBits(i));
        }
        return units;
    }

    private boolean isAt(Value part, Value vector, int register) {
        return part.fileIndex() == vector.fileIndex() && assignment.register(part) == register;
    }

    private int withPartners(Value value) {
        Bank bank = assignment.bank(value);
        Value widest = value;
        int widestOffset = 0;
        Value link = value;
        int offset = 0;
        for (int step = 0; link != null && step < MAX_CHAIN; step++) {
            int plan = plan(link);
            if (plan != Register.NONE && bank.fits(value.registerClass(), plan + offset)) {
                return plan + offset;
            }
            if (plan == Register.NONE
                    && link.size() > widest.size()
                    && Pseudo.is(link.definition(), Pseudo.Kind.COLLECT)) {
                widest = link;
                widestOffset = offset;
            }
            offset += affinities.offset(link);
            link = affinities.partner(link);
        }
        return widest.size() > value.size() ? planVector(widest, value, widestOffset) : Register.NONE;
    }

    /** Where a value is expected to be. A phi is expected where one of its operands already is. */
    private int plan(Value value) {
        Instruction definition = value.definition();
        if (plans[value.id()] == Register.NONE && Pseudo.is(definition, Pseudo.Kind.PHI)) {
            for (int i = Math.min(definition.operandCount(), MAX_PHI_OPERANDS) - 1; i >= 0; i--) {
                if (definition.operand(i) instanceof Value operand
                        && affinities.end(operand) <= affinities.start(value)
                        && operand.fileIndex() == value.fileIndex()
                        && assignment.register(operand) != Register.NONE) {
                    return assignment.register(operand);
                }
            }
        }
        return plans[value.id()];
    }

    /** Plans a place for a collect's result such that the given member fits now, and returns the member's place. */
    private int planVector(Value vector, Value member, int memberOffset) {
        Instruction collect = vector.definition();
        Bank bank = assignment.bank(vector);
        int offset = 0;
        for (int i = 0; i < collect.operandCount(); i++) {
            if (collect.operand(i) instanceof Value part && collect.isLastUse(i)) {
                int base = assignment.register(part) + collect.operandOffset(i) - offset;
                if (assignment.register(part) != Register.NONE && tryPlan(vector, base, member, memberOffset)) {
                    return base + memberOffset;
                }
            }
            offset += vector.file().units(collect.operandBits(i));
        }
        for (int base = 0; base < bank.limit(); base += vector.registerClass().alignment()) {
            if (tryPlan(vector, base, member, memberOffset)) {
                return base + memberOffset;
            }
        }
        return Register.NONE;
    }

    private boolean tryPlan(Value vector, int base, Value member, int memberOffset) {
        Bank bank = assignment.bank(vector);
        if (!bank.admits(vector.registerClass(), base) || !bank.fits(member.registerClass(), base + memberOffset)) {
            return false;
        }
        Instruction collect = vector.definition();
        int unit = base;
        for (int i = 0; i < collect.operandCount(); i++) {
            int arrival = arrival(collect, i);
            for (int end = unit + vector.file().units(collect.operandBits(i)); unit < end; unit++) {
                Value occupant = bank.occupant(unit);
                boolean blocked = occupant != null
                        && affinities.end(occupant) > arrival
                        && !(collect.isLastUse(i) && occupant.equals(collect.operand(i)));
                if (blocked || bank.isWanted(unit, now, affinities.end(vector))) {
                    return false;
                }
            }
        }
        plans[vector.id()] = base;
        unit = base;
        for (int i = 0; i < collect.operandCount(); i++) {
            int units = vector.file().units(collect.operandBits(i));
            bank.want(unit, units, arrival(collect, i));
            unit += units;
        }
        return true;
    }

    /** When a collect's operand takes its place in the vector: at its definition if it can, else at the collect. */
    private int arrival(Instruction collect, int index) {
        return collect.operand(index) instanceof Value part && collect.isLastUse(index) && affinities.start(part) >= now
                ? affinities.start(part)
                : affinities.start(collect.value());
    }
}
