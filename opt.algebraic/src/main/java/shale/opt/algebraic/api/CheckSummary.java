package shale.opt.algebraic.api;

import java.util.List;
import shale.ir.api.source.Diagnostic;

/**
 * How much it took to accept a file.
 *
 * @param instances the combinations of a rule with the sizes and widths that it allows
 * @param samples the inputs on which both sides of a rule were compared
 */
public record CheckSummary(int rules, int instances, long samples, List<Diagnostic> warnings) {
    public CheckSummary {
        warnings = List.copyOf(warnings);
    }
}
