package shale.backend.common.mir;

import java.util.Locale;

/** An instruction that only renames bits. The allocator puts whatever {@link Move}s it needs before it. */
public final class Pseudo extends Instruction {
    /** What a pseudo-instruction does. */
    public enum Kind {
        /** Opens the program and defines the values that arrive in fixed registers. */
        INPUTS,
        /** Takes one operand from each predecessor on its result's path, in their order. */
        PHI,
        /** Joins its operands, lowest first. With one operand it is a copy, possibly from another file. */
        COLLECT,
        /** Cuts its operand into its results, lowest first. */
        SPLIT
    }

    private static final int[] UNFIXED = {};

    private final Kind kind;
    private final int[] fixed;

    private Pseudo(Kind kind, Result[] results, Operand[] operands, int[] fixed) {
        super(results, operands);
        this.kind = kind;
        this.fixed = fixed;
    }

    public static Pseudo inputs(Result[] values, int[] registers) {
        return new Pseudo(Kind.INPUTS, values, new Operand[0], registers);
    }

    public static Pseudo phi(Value result, Operand... operands) {
        return new Pseudo(Kind.PHI, new Result[] {result}, operands, UNFIXED);
    }

    public static Pseudo collect(Value result, Operand... parts) {
        return new Pseudo(Kind.COLLECT, new Result[] {result}, parts, UNFIXED);
    }

    public static Pseudo split(Result[] parts, Value whole) {
        return new Pseudo(Kind.SPLIT, parts, new Operand[] {whole}, UNFIXED);
    }

    public Kind kind() {
        return kind;
    }

    /** Whether an instruction is a pseudo-instruction of this kind. */
    public static boolean is(Instruction instruction, Kind kind) {
        return instruction instanceof Pseudo pseudo && pseudo.kind == kind;
    }

    @Override
    public int fixedResult(int index) {
        return kind == Kind.INPUTS ? fixed[index] : Register.NONE;
    }

    /** A collect copies at least the parts that live on, as far as liveness has been found. */
    @Override
    public int issueCycles() {
        int copies = 0;
        for (int i = 0; kind == Kind.COLLECT && i < operandCount(); i++) {
            copies += operand(i) instanceof Undefined || isLastUse(i) ? 0 : 1;
        }
        return copies;
    }

    @Override
    public String name() {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    void addPhiOperand(Operand operand) {
        addOperand(operand);
    }
}
