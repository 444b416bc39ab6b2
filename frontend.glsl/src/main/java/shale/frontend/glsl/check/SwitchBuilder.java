package shale.frontend.glsl.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.Statement;
import shale.frontend.glsl.type.Numeric;
import shale.ir.api.opcode.Bits;

/** Collects and checks the labels and statements of one switch. */
public final class SwitchBuilder {
    private final Checker checker;
    private final Expression selector;
    private final List<Statement.Group> groups = new ArrayList<>();
    private final Set<Long> seen = new HashSet<>();
    private List<Long> pendingLabels = new ArrayList<>();
    private boolean pendingDefault;
    private boolean labelled;
    private boolean hasDefault;

    public SwitchBuilder(Checker checker, Expression selector) {
        this.checker = checker;
        boolean fine = selector.isInvalid() || selector.type().isIntegerScalar();
        this.selector = fine
                ? checker.operators().read(selector)
                : checker.invalid(selector.position(), "a switch needs an integer, not '" + selector.type() + "'");
    }

    public void label(Expression label) {
        labelled = true;
        OptionalLong value = checker.constants().requireInteger(label, "a case label");
        if (value.isEmpty() || !(selector.type() instanceof Numeric type)) {
            return;
        }
        long bits = Bits.truncate(value.getAsLong(), type.bitSize());
        if (checker.conversions().common(type.scalar(), ((Numeric) label.type()).scalar()) == null) {
            checker.log()
                    .error(
                            label.position(),
                            "a label of type '" + label.type() + "' does not suit a switch on '" + type + "'");
        } else if (!seen.add(bits)) {
            checker.log().error(label.position(), "this switch already has a case " + value.getAsLong());
        } else if (type.bitSize() >= ((Numeric) label.type()).bitSize()
                || value.getAsLong() == (type.scalar().isSigned() ? Bits.signed(bits, type.bitSize()) : bits)) {
            pendingLabels.add(bits);
        }
    }

    public void defaultLabel(long position) {
        if (hasDefault) {
            checker.log().error(position, "this switch already has a default");
        }
        labelled = true;
        hasDefault = true;
        pendingDefault = true;
    }

    /** Where the statement at a position goes. */
    public List<Statement> statements(long position) {
        if (!labelled && groups.isEmpty()) {
            checker.log().error(position, "a switch must start with a label");
        }
        if (labelled || groups.isEmpty()) {
            groups.add(new Statement.Group(pendingLabels, pendingDefault, new ArrayList<>()));
            pendingLabels = new ArrayList<>();
            pendingDefault = false;
            labelled = false;
        }
        return groups.get(groups.size() - 1).statements();
    }

    public Statement finish(long position, long end) {
        if (labelled) {
            String message = "the last label of a switch needs a statement after it";
            if (checker.dialect().isStrict()) {
                checker.log().error(end, message);
            } else {
                checker.log().warning(end, message);
            }
            statements(end);
        }
        return new Statement.Switch(position, selector, groups);
    }
}
