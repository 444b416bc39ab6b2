package shale.backend.gcn.select.emit;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.GcnBuilder;
import shale.backend.gcn.mir.Registers;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.Argument.Kind;
import shale.isa.gcn.layout.Arguments;

/** The values of the arguments in SGPRs. A pointer and its high half are one value. */
public final class Inputs {
    private final List<Argument> arguments;
    private final Operand[] values;

    Inputs(GcnBuilder builder, List<Argument> arguments) {
        this.arguments = arguments;
        values = new Operand[arguments.size()];
        int register = 0;
        for (int i = 0; i < values.length; i++) {
            Argument argument = arguments.get(i);
            if (argument.kind() != Kind.POINTER_HIGH) {
                int size = Arguments.isWhole(arguments, i) ? 2 : argument.registers();
                values[i] = builder.input(Registers.sgpr(size), register);
            }
            register += argument.registers();
        }
    }

    public List<Argument> arguments() {
        return arguments;
    }

    /** An argument's SGPRs, or null if the stage does not get it. */
    public @Nullable Operand find(Kind kind, int index) {
        int place = Arguments.indexOf(arguments, kind, index);
        return place < 0 ? null : values[place];
    }

    public Operand get(Kind kind, int index) {
        return Objects.requireNonNull(find(kind, index));
    }

    public Operand get(Kind kind) {
        return get(kind, 0);
    }
}
